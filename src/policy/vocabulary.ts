// How guests and hotels put things, in English. Words are written in full and stemmed when loaded.

/** Words that say nothing about a question's subject. */
export const STOP_WORDS = `
  a about all also am an and any anything are as at be been but by can could d did do does for from get
  go had has have hello hi how i if in into is it its just know like ll m may me might much must my need
  of on or our ours please re s shall should so some t tell than thank thanks that the their them then
  there these they this those to too us ve want was we were what when where whether which who why will
  with would you your
  allow allowed available bring guest hotel offer policy possible property provide`;

/** Spellings of one word. Each is read as the first. */
export const SPELLINGS: readonly string[] = [
  "checkin, check in, checking in, checked in, check ins",
  "checkout, check out, checking out, checked out, check outs",
  "wifi, wi fi",
  "noshow, no show",
  "frontdesk, front desk",
  "roomservice, room service",
  "aircon, air conditioning, air conditioned",
  "carpark, car park",
  "wheelchair, wheel chair",
  "child, children",
];

/** Words on one subject. A question that uses one also finds the others, at a lower weight. */
export const RELATED_WORDS: readonly string[] = [
  "pet dog cat puppy animal",
  "parking carpark car valet garage vehicle",
  "ev electric charger tesla",
  "cancel cancellation refund",
  "checkin arrive arrival",
  "checkout depart departure leave",
  "child kid toddler baby infant teenager son daughter",
  "cot crib",
  "accessible wheelchair disabled disability mobility",
  "elevator lift",
  "wifi internet wireless",
  "restaurant dining dinner lunch eat food meal",
  "bar drink cocktail",
  "pool swim swimming",
  "gym fitness workout exercise",
  "spa massage sauna",
  "smoke smoking vape cigarette",
  "fee cost price charge pay",
  "free complimentary included",
  "hours time open close",
  "luggage bag baggage suitcase",
  "shuttle transfer transport taxi",
  "laundry washing",
  "noise noisy quiet loud",
  "frontdesk reception",
  "credit compensation goodwill",
];
