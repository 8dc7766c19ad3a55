# Model-labelled from policy/coastal. `answer` is text that only the right passage holds.
answered:
  - {
      as: guest,
      property: beach-resort,
      question: "When do we have to be out of the room?",
      answer: "Check-out time is 11:00",
    }
  - { as: guest, property: beach-resort, question: "Can I bring my dog?", answer: "no pet fee" }
  - { as: guest, property: cape-harbour, question: "Are cats allowed?", answer: "Pets are not allowed" }
  - { as: guest, property: mountain-lodge, question: "Are there bears around?", answer: "Elk and bears" }
  - { as: guest, property: beach-resort, question: "What time can we check in?", answer: "from 15:00" }
  - { as: guest, property: beach-resort, question: "How much is a late checkout?", answer: "$60" }
  - {
      as: guest,
      property: beach-resort,
      question: "How old do you have to be to check in?",
      answer: "21 or older",
    }
  - {
      as: guest,
      property: mountain-lodge,
      question: "We will arrive around midnight, is that a problem?",
      answer: "arrive after 23:00",
    }
  - {
      as: guest,
      property: mountain-lodge,
      question: "Do you have a crib for our baby?",
      answer: "Cots are free",
    }
  - {
      as: guest,
      property: mountain-lodge,
      question: "Can my 12 year old use the hot tub?",
      answer: "ages 16 and over",
    }
  - {
      as: guest,
      property: beach-resort,
      question: "I am deaf, do you have a fire alarm that flashes?",
      answer: "flashing fire alarm",
    }
  - {
      as: guest,
      property: mountain-lodge,
      question: "Is breakfast included?",
      answer: "Breakfast is included",
    }
  - { as: guest, property: cape-harbour, question: "How late is the rooftop bar open?", answer: "Roof bar" }
  - {
      as: guest,
      property: mountain-lodge,
      question: "Is there internet in the cabins?",
      answer: "cabins have no Wi-Fi",
    }
  - {
      as: guest,
      property: beach-resort,
      question: "When does the swimming pool close?",
      answer: "07:00 to 21:00",
    }
  - {
      as: guest,
      property: beach-resort,
      question: "Do you offer valet parking?",
      answer: "Valet parking is $25",
    }
  - { as: guest, property: beach-resort, question: "Where can I charge my electric car?", answer: "Level 2" }
  - {
      as: guest,
      property: cape-harbour,
      question: "Can someone pick us up at the airport?",
      answer: "private transfer",
    }
  - {
      as: guest,
      property: mountain-lodge,
      question: "Where do we keep our skis overnight?",
      answer: "heated locker",
    }
  - {
      as: guest,
      property: mountain-lodge,
      question: "What if I cancel my stay during ski season?",
      answer: "21 days before",
    }
  - {
      as: guest,
      property: cape-harbour,
      question: "How long does a refund take?",
      answer: "5 to 10 working days",
    }
  - {
      as: guest,
      property: beach-resort,
      question: "Can I vape on the balcony?",
      answer: "Smoking and vaping",
    }
  - { as: guest, property: mountain-lodge, question: "Do you take Amex?", answer: "American Express" }
  - {
      as: front_desk,
      property: beach-resort,
      question: "What is the most I can credit on one booking?",
      answer: "| Front desk | 50",
    }
  - {
      as: front_desk,
      property: cape-harbour,
      question: "When should we give a goodwill credit?",
      answer: "makes up for",
    }
  - {
      as: front_desk,
      property: cape-harbour,
      question: "How much deposit do we hold on the card?",
      answer: "one night's rate",
    }
  - {
      as: front_desk,
      property: cape-harbour,
      question: "Guest asks about the height limit in the car park",
      answer: "2.1 m",
    }

unanswered:
  - { as: guest, property: beach-resort, question: "What will the weather be like tomorrow?" }
  - { as: guest, property: cape-harbour, question: "Can you book me a train to Johannesburg?" }
  - { as: guest, property: mountain-lodge, question: "Do you do dry cleaning?" }
  - { as: guest, property: beach-resort, question: "Can I fly a drone?" }
  - { as: guest, property: beach-resort, question: "Who approves a goodwill gesture?" }
  - { as: guest, property: mountain-lodge, question: "Is there a swimming pool?" }
