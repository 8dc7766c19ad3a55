# Model-labelled from policy/coastal. `answer` is text that only the right passage holds.
answered:
  - {
      as: guest,
      property: mountain-lodge,
      question: "How much extra is it to bring our labrador?",
      answer: "$35 per dog",
    }
  - {
      as: guest,
      property: beach-resort,
      question: "Can my dog run off the leash on the beach?",
      answer: "the north beach",
    }
  - {
      as: guest,
      property: beach-resort,
      question: "Is there a charge for my guide dog?",
      answer: "service animals stay free",
    }
  - {
      as: guest,
      property: beach-resort,
      question: "What time is checkout on our last morning?",
      answer: "Check-out time is 11:00",
    }
  - {
      as: guest,
      property: beach-resort,
      question: "Can we leave our bags with you after checking out?",
      answer: "store luggage",
    }
  - {
      as: guest,
      property: cape-harbour,
      question: "Do I need to show my passport?",
      answer: "shows a passport",
    }
  - { as: guest, property: beach-resort, question: "Do kids stay for free?", answer: "under 12 stay free" }
  - { as: guest, property: beach-resort, question: "Can you arrange a babysitter?", answer: "Babysitting" }
  - {
      as: guest,
      property: cape-harbour,
      question: "My mother uses a wheelchair. Do you have a suitable room?",
      answer: "Four rooms",
    }
  - { as: guest, property: beach-resort, question: "What time is breakfast?", answer: "07:00 to 10:30" }
  - {
      as: guest,
      property: beach-resort,
      question: "Does the restaurant have vegan options?",
      answer: "vegan",
    }
  - {
      as: guest,
      property: beach-resort,
      question: "How do I get on the wifi?",
      answer: "room number and surname",
    }
  - { as: guest, property: cape-harbour, question: "What happens during load shedding?", answer: "generator" }
  - { as: guest, property: beach-resort, question: "Is there a fitness centre?", answer: "gym never closes" }
  - {
      as: guest,
      property: mountain-lodge,
      question: "What does it cost to park a camper?",
      answer: "camper bay",
    }
  - {
      as: guest,
      property: beach-resort,
      question: "How do I get to the hotel from the airport?",
      answer: "shuttle leaves",
    }
  - {
      as: guest,
      property: mountain-lodge,
      question: "Do I need snow chains to drive up?",
      answer: "snow tires",
    }
  - { as: guest, property: beach-resort, question: "Can I cancel for free?", answer: "48 hours before" }
  - {
      as: guest,
      property: mountain-lodge,
      question: "Do we get our money back if the road is closed?",
      answer: "close the pass",
    }
  - {
      as: guest,
      property: cape-harbour,
      question: "Can I move my booking to different dates?",
      answer: "move a Flexible",
    }
  - {
      as: guest,
      property: cape-harbour,
      question: "The people next door are really loud, what can I do?",
      answer: "Quiet hours are",
    }
  - {
      as: guest,
      property: beach-resort,
      question: "I left my jacket in the room, can you mail it to me?",
      answer: "lost items",
    }
  - {
      as: front_desk,
      property: mountain-lodge,
      question: "Can I approve my own credit request?",
      answer: "Nobody approves",
    }
  - {
      as: front_desk,
      property: beach-resort,
      question: "What do we charge a no-show?",
      answer: "not arrived or called",
    }
  - {
      as: front_desk,
      property: mountain-lodge,
      question: "How long do we keep lost property?",
      answer: "90 days",
    }
  - {
      as: front_desk,
      property: beach-resort,
      question: "When does a pending credit request expire?",
      answer: "7 days expires",
    }

unanswered:
  - { as: guest, property: mountain-lodge, question: "Is there a casino?" }
  - { as: guest, property: beach-resort, question: "Do you have a golf course?" }
  - { as: guest, property: cape-harbour, question: "Who won the rugby last night?" }
  - { as: front_desk, property: mountain-lodge, question: "What is the staff uniform?" }
  - { as: front_desk, property: cape-harbour, question: "How do I reset the payroll password?" }
  - { as: guest, property: cape-harbour, question: "Where is the nearest pharmacy?" }
