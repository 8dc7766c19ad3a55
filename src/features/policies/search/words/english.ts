// How guests and hotels put things, in English, in the format of a group's own vocabulary.txt.
// Words are written in full and stemmed when loaded. An indented line continues the one above.

export const ENGLISH_WORDS = `
# Stemming would confuse these with other words: accessible with access, charging with charge.
exact: accessible, accessibility, charging, animal, animals, university, universal, evening, wellness, hearing,
  bedding, weights, heating, conditioner, streaming, training, trained, meeting, meetings, walker, printer, terminal,
  response, securities

# Grammar
ignore: a, about, after, all, along, also, am, an, and, another, any, anyone, anything, anywhere, are, aren, around,
  as, at, be, because, been, before, both, but, by, can, cannot, could, d, did, do, does, doesn, don, done, during,
  each, either, else, even, for, from, had, has, have, he, her, here, him, his, how, i, if, in, into, is, isn, it,
  its, ll, m, may, me, might, mine, must, my, myself, no, not, now, of, off, on, one, or, other, our, out, over, re,
  s, shall, she, should, since, so, some, someone, something, somewhere, such, t, than, that, the, their, them, then,
  there, these, they, this, those, though, to, too, up, us, ve, very, was, we, were, what, whats, whether, which,
  while, who, why, will, with, won, would, you, your
# Politeness and filler
ignore: able, actually, alright, ask, awesome, by chance, check if, check whether, curious, excellent, find, find out,
  fine, first, forgot, get, getting, give, go, good, got, great, happen, hello, help, hey, hi, hope, important, info,
  information, interested, just, know, last, let, like, look, make, maybe, mean, mind, more, much, need, nice, oh, ok,
  okay, perfect, perhaps, plan, please, prefer, put, question, quick, really, say, see, sorry, sounds, still, sure,
  take, tell, thank, thing, think, try, use, want, way, well, wish, yet, wonder, wonderful, yeah, yes
# True of every question to a hotel
ignore: accommodate, allow, amenity, available, b and b, b b, bed and breakfast, bed breakfast, bring, come,
  establishment, facility, guest, guest house, guesthouse, hotel, location, lodging, offer, on site, onsite, people,
  permit, place, policy, possible, premises, property, provide, service, site, stay, visit, welcome, dont, im, ive,
  cant, gonna, wanna, guys, pls, u, ur, hereby, herein, thereof, pursuant, confirm whether, confirm if, confirm that

# Spellings
same: check in, checkin, checked in, check into
same: check out, checkout
same: wifi, wi fi
same: child, children, kid
same: front desk, frontdesk, reception, receptionist
same: housekeeping, house keeping
same: air conditioning, aircon, air con, ac, a c, air conditioner
same: wheelchair, wheel chair
same: mastercard, master card
same: american express, amex
same: accessible, accessibility
same: cancel, cancellation, cancelation
same: speak, spoken, speaker
same: smoking, smoker, nonsmoking
same: workout, work out
same: hairdryer, hair dryer, hair drier, blow dryer
same: minibar, mini bar
same: tv, television
same: fridge, refrigerator
same: elevator, lift
same: dry cleaning, drycleaning, dry cleaner
same: center, centre
same: pay, paid
same: 24 hours, 24 7, 24hr, 24h, all hours, around the clock, all night, twenty four hours
same: safe, safe deposit, safety deposit box, safe deposit box, security deposit box, deposit box, safety box,
  security box, lock box, lockbox

# What is asked about a topic
detail: fee, cost, price, charge, pay, how much, surcharge, rate, expensive, free, complimentary, included, $, £, €,
  usd, gbp, eur, dollar, euro, penalty, flat rate, lump sum, owe, tariff, payable, supplement
detail: extra, additional
detail: time, hours, when, open, close, schedule, 24 hours
detail: late, latest, later, midnight
detail: early, earliest, earlier
detail: reserve, reservation, book, in advance, ahead
detail: where, area, designated, outside, outdoor, section, zone
detail: type, kind, option, sort, menu, choice
detail: daily, every day, everyday, how often
detail: limit, maximum, restriction, how many
detail: room, bedroom, suite
detail: require, necessary, mandatory, obliged, obligation, compulsory
detail: accept
detail: access
detail: serve
detail: storage, store, keep, hold
detail: arrive, arrival
detail: depart, departure, leave
detail: space, spot, lot
detail: near, nearby, nearest, closest, far, distance
detail: staff, employee
detail: assist, assistance
detail: drive
detail: center
detail: day, night, morning, evening, today, tomorrow, tonight

# Arriving, leaving and paying
topic: check in, get the room, room ready, move in, get into the room, get into our room, get into my room,
  get our room, get my room, room be ready, rooms are available, room is available, at your disposal, take possession,
  day of arrival
topic: check out, vacate, out of the room, out of our room, out of my room, keep the room, stay in the room, vacated,
  stay longer in, sleep in, leave the room, hand back the room, day of departure, have to be out, need to be out,
  keep our room, keep my room, give up the room, overstay
topic: front desk
topic: age, how old, older, age limit, minor, underage, under 18, unaccompanied, legal age, guardian,
  parental consent, adult, without parents, without an adult, aged, years of age, eighteen
topic: identification, photo id, passport, driving licence, driver s license, id, identity card, id card,
  proof of identity, identity document
topic: key, keycard, key card, locked out, lost key, room card, access card, door code
topic: cancel, call off, withdraw, withdrawal, rescind, rescission, revoke, revocation, cooling off, back out,
  pull out, can t come, cannot come, can t make it, cancellations, annul, change my mind, changed my mind, scrap,
  can t go, cant come, cant make it, cancellable, non cancellable
topic: refund, money back, reimburse, nonrefundable, repay, reimbursement, get back, paid back, pay back, give back
topic: no show, noshow, show up, turn up, non arrival, fail to arrive, failure to arrive, never arrive, don t come,
  non appearance, don t arrive, do not arrive, does not arrive, never show, don t show, dont show, not show,
  fail to appear, fail to check in, not turn up, non attendance
topic: change, modify, amend, reschedule, postpone, rebook, modification, amendment, move the dates, different dates,
  other dates, move my booking, move our booking, alteration
topic: extend, extension, extra night, prolong, another night, stay longer
topic: credit card, debit card, card, payment, visa, mastercard, master, american express, maestro, diners club, jcb,
  unionpay, pay with, pay by, pay using, payment method, cheque, bank transfer, wire transfer
topic: cash, pay with cash, pay by cash
topic: apple pay, google pay, contactless, paypal
topic: deposit, security deposit, safety deposit, damage deposit, preauthorization, pre authorization, incidentals,
  pre authorise, preauthorise, pre authorize, pre authorisation, bond, hold on my card, block on my card
topic: invoice, receipt, bill, folio
topic: tax, vat, levy
topic: resort fee, destination fee, amenity fee, facility fee
topic: tip, gratuity, service charge
topic: discount, promotion, promo, coupon
topic: voucher, gift card, gift certificate
topic: loyalty, rewards, membership
topic: credit, compensation, goodwill
topic: complaint, complain, complaints book, complaint form, grievance, unhappy, dissatisfied
topic: upgrade
topic: currency exchange, exchange money, foreign currency
topic: atm, cash machine, cashpoint
near: check in, arrive
near: check out, depart
near: front desk, 24 hours
near: cancel, refund
near: credit card, cash, apple pay
near: credit card, pay

# Who may stay
topic: child, toddler, baby, infant, teen, teenager, son, daughter, grandson, granddaughter, grandchild,
  grandchildren, grandkid, niece, nephew, youngster, little ones, year old, family, adults only, childs, newborn, boy,
  girl
topic: babysitting, babysitter, childcare, child care, nanny, daycare, creche
topic: kids club, playground, playroom, play area
topic: pet, dog, cat, puppy, kitten, animal, animals, pup, doggy, canine, furry, rabbit, hamster, parrot, leash,
  muzzle, four legged, labrador, retriever, poodle, terrier, spaniel, bulldog, chihuahua, dachshund, breed, bird,
  ferret, reptile, guinea pig, beagle, husky
topic: service animal, service animals, assistance animal, assistance animals, service dog, guide dog, assistance dog,
  seeing eye dog, support animal, support dog
topic: accessible, wheelchair, disabled, disability, handicap, handicapped, mobility, crutches, walker, cane, ada,
  ramp, step free, roll in, grab rail, grab bar, impaired, special needs
topic: deaf, hearing
topic: blind, braille, large print, visually impaired
topic: elevator, stairs, staircase
topic: visitor, friend over, friends over, invite, unregistered, non resident, come and see, friend, visit me,
  visit us, boyfriend, girlfriend, sleep over, not registered, non guest, non registered, overnight guest
topic: occupancy, capacity, extra person, additional person, overcrowding
topic: language, speak, communicate, translate, translator, interpreter, multilingual, bilingual, fluent, english,
  spanish, french, german, italian, portuguese, dutch, russian, polish, czech, slovak, hungarian, romanian, greek,
  turkish, arabic, hebrew, hindi, urdu, chinese, mandarin, cantonese, japanese, korean, thai, vietnamese, swedish,
  danish, norwegian, finnish, lithuanian, ukrainian, tagalog, filipino
near: child, age
near: pet, service animal
near: accessible, elevator

# Getting there
topic: parking, car, carpark, car park, valet, garage, vehicle, truck, van, suv, rv, motorcycle, motorbike
topic: ev, electric car, electric vehicle, electric charging, charging, charger, charge point, tesla, charge my car,
  car charging, car charger
topic: shuttle, transfer, transport, transportation, pick up, pickup, pick me up, pick us up, ride
topic: airport
topic: taxi, cab, uber, lyft, limousine, chauffeur
topic: train, railway, train station
topic: public transport, public transportation, transit, bus, metro, subway, tram, underground
topic: car rental, rental car, rent a car, car hire, hire a car
topic: bicycle, bike, cycling
topic: address, directions, postcode, zip code
topic: phone number, contact, email
near: parking, drive
near: shuttle, taxi
near: shuttle, airport

# The room
topic: wifi, internet, wireless, broadband, online, ethernet, wlan
topic: extra bed, additional bed, another bed, spare bed, rollaway, roll away, sofa bed, folding bed, camp bed
topic: cot, crib, bassinet
topic: bed, king, queen, twin, mattress
topic: pillow, blanket, duvet
topic: connecting room, adjoining, interconnecting, adjacent room
topic: air conditioning, climate control, thermostat
topic: heating, heater, radiator
topic: tv, cable, satellite, channels, netflix, streaming, hbo, chromecast
topic: telephone, phone
topic: safe
topic: fridge, minibar, freezer
topic: kitchen, kitchenette, cook, microwave, stove, oven, hob, toaster, self catering, hot plate, hotplate,
  camping stove, prepare food
topic: coffee, tea, kettle, espresso, coffee maker
topic: bathroom, shower, bath, bathtub, tub, ensuite, en suite, toilet
topic: toiletries, shampoo, soap, conditioner, toothbrush, toothpaste, razor
topic: towel
topic: bathrobe, robe, slippers
topic: hairdryer
topic: balcony, patio, terrace, veranda
topic: view, overlook
topic: adapter, adaptor, socket, outlet, plug, voltage, phone charger, volt, my charger, laptop charger
topic: smoking, cigarette, cigar, tobacco, vape, e cigarette, shisha, hookah, ashtray
topic: cannabis, marijuana, weed, drug, narcotic, illegal substance, cocaine
topic: noise, noisy, quiet, loud, soundproof, quiet hours, night rest, silence, disturb, disturbance, nuisance, music,
  neighbour, neighbor, volume, peace, shout, racket, slam
topic: party, celebrate, celebration, stag, hen do, bachelor, bachelorette
near: extra bed, cot, bed
near: kitchen, coffee, fridge

# Food and drink
topic: breakfast, continental, buffet, brunch, morning meal, english breakfast
topic: restaurant, dining, dinner, lunch, supper, eat, food, meal, cafe, bistro, eatery, half board, full board,
  all inclusive
topic: bar, pub, lounge, drink, cocktail, alcohol, beer, wine, happy hour
topic: room service, in room dining
topic: vegetarian, vegan, gluten, gluten free, dairy free, halal, kosher, dietary, diet, celiac, coeliac, lactose,
  intolerance
topic: allergy, allergic, allergen, hypoallergenic
topic: vending, snack
topic: ice
topic: barbecue, bbq, grill
topic: dress code, attire, barefoot, swimwear, naked, nude, nudity
near: restaurant, bar
near: restaurant, room service

# Services
topic: housekeeping, clean, maid, cleaner, turndown, tidy
topic: laundry, wash, washer, washing machine, dryer, launder, laundromat, launderette, clothes, clothing
topic: dry cleaning
topic: iron, trouser press, steamer
topic: luggage, bag, baggage, suitcase, backpack, belongings
topic: locker
topic: porter, bellhop, bell hop, bellboy, bell boy, bellman, bell desk, doorman
topic: concierge, tour desk
topic: wake up, wakeup, alarm clock
topic: lost, lost property, left behind, left my, left our, misplaced, lost and found, forgotten, left something,
  found items, forgot my, forgot our, forget something, leave behind, leave something, unclaimed, lose, items left
topic: package, parcel, mail, delivery, courier
topic: meeting, meetings, reception room, reception hall, banquet, conference, event, function room, ballroom,
  boardroom, seminar
topic: wedding, wedding reception
topic: business center, business centre, printer, print, fax, photocopy, computer, coworking
topic: shop, gift shop, souvenir, grocery, supermarket
topic: doctor, medical, first aid, pharmacy, hospital
topic: emergency, evacuation, fire exit, escape route, assembly point
topic: security, guard
topic: newspaper
near: laundry, dry cleaning, iron
near: housekeeping, room service
near: luggage, porter
near: luggage, locker
near: meeting, wedding
near: safe, deposit

# Leisure
topic: pool, swim, swimmer, swimming pool, swimming cap, diving, lifeguard
topic: gym, fitness, workout, exercise, treadmill, weights, health club
topic: yoga, pilates
topic: spa, massage, wellness, facial, treatment
topic: sauna, steam room, hammam
topic: hot tub, jacuzzi, whirlpool
topic: salon, hairdresser, barber, manicure, pedicure
topic: beach
topic: golf
topic: tennis
topic: ski, snowboard, ski boots, ski room
topic: garden, courtyard
topic: casino, gambling
topic: attraction, sightseeing, landmark, tour, excursion, things to do
topic: museum, gallery
topic: theatre, theater, cinema, concert, nightclub, night club
topic: ticket, admission, entrance fee
near: spa, sauna, hot tub, salon
near: gym, yoga

# What is asked about a term or a rule
detail: deadline, notice period, cut off, time limit, at the latest, how long, last minute, short notice
detail: by the hotel, hotel cancels, hotel withdraws, hotel may cancel, hotel is entitled, hotel is liable
detail: by the guest, by the customer, guest is liable, customer is liable, my fault
detail: in writing, written, text form
detail: prohibited, forbidden, ban, banned
detail: consent, approval, permission, authorisation, authorization
detail: percent, percentage, per cent

# The contract
topic: contract, conclusion of contract, agreement, binding, confirmation, contracting party, contractual partner
topic: terms and conditions, general terms, small print, fine print, scope, house rules
topic: prepayment, prepay, prepaid, advance payment, down payment, pay in advance, upfront, up front, earnest money,
  instalment, installment
topic: late payment, pay late, overdue, arrears, default, default interest, interest rate, unpaid, reminder, dunning,
  debt, debt collection
topic: price change, price increase, price adjustment, raise the price, increase the price, price goes up,
  more expensive, put the price up, price go up, prices go up, raise prices, pricing error, wrong price
topic: offset, set off, setoff, counterclaim, lien, right of retention
topic: tourist tax, city tax, visitor tax, local tax, occupancy tax, bed tax, tourism levy
topic: registration, register, registration form
topic: early departure, leave early, leaving earlier, depart early, cut short, shorten, curtail, unused nights,
  go home early, check out early, early check out, leave sooner, day early, premature departure
topic: overbooking, overbooked, double booked, relocate, relocation, alternative accommodation,
  substitute accommodation, another hotel, no room for, fully booked, move us, move me, comparable hotel,
  equivalent accommodation
topic: force majeure, act of god, natural disaster, strike, pandemic, epidemic, war, flood, earthquake, storm,
  unforeseeable, beyond our control, beyond its control, beyond reasonable control, hurricane, terrorism, lockdown,
  bad weather, snowed in, industrial action, riot, volcano, wildfire, travel ban, travel warning,
  extraordinary circumstances
topic: sublet, subletting, sublease, resell, resale, pass on, someone else instead, give my booking,
  transfer my booking, sell my booking, take my place, assign
topic: group, allotment, room block, coach party
topic: eviction, evict, terminate, termination, expel, expulsion, kick out, kicked out, throw out, thrown out,
  asked to leave, refuse entry, right of admission, chuck out, throw me out, throw us out, kick me out, kick us out,
  ask us to leave, ask me to leave, refuse service, ejected
topic: liability, liable, responsible, responsibility, negligence, negligent, own risk, indemnify, disclaimer,
  at fault, gross negligence
topic: damage, break, broke, broken, breakage, stain, spill, vandalism, destroy, scratch, wreck, smash, ruin, soiling,
  soiled, dent, deface
topic: defect, defective, faulty, malfunction, not working, doesn t work, out of order, repair, shortcoming,
  deficiency
topic: theft, steal, stole, stolen, thief, robbed, robbery, burglary, nicked, goes missing, go missing, disappear,
  broken into
topic: valuables, jewelry, jewellery, precious, laptop, securities, items of value
topic: insurance, insure, insurer
topic: illness, ill, sick, sickness, unwell, disease, contagious, infectious, quarantine, covid, flu, fever
topic: accident, injury, injure, hurt
topic: death, die, died, bereavement, funeral
topic: data protection, privacy, personal data, personal information, gdpr, data, my details, personal details,
  cookies, marketing, newsletter, data controller, right to erasure
topic: governing law, applicable law, law, jurisdiction, court, sue, lawsuit, legal action, place of performance,
  legal venue
topic: dispute, arbitration, mediation, conciliation, ombudsman, dispute resolution
topic: limitation period, statute of limitations, time barred, statute barred, lapse
topic: severability, invalid, void, unenforceable
near: cancel, no show, early departure
near: cancel, force majeure
near: cancel, illness
near: cancel, eviction
near: prepayment, deposit
near: tax, tourist tax
near: registration, identification
near: liability, damage, theft
near: liability, insurance, accident
near: safe, valuables, theft
near: complaint, defect
near: governing law, dispute, complaint

# House rules
topic: weapon, gun, firearm, knife, knives, pistol, rifle, ammunition, explosive, hazardous
topic: fire, fire alarm, smoke detector, smoke alarm, extinguisher, candle, open flame, incense, fireworks, flammable,
  fire drill, sprinkler
topic: outside food, own food, own drinks, own wine, own alcohol, corkage, takeaway, takeout, food delivery, pizza
topic: waste, rubbish, trash, garbage, litter, recycling, bin, flush
topic: photography, photo, photograph, picture, filming, drone
topic: cctv, surveillance, camera, video surveillance
topic: linen, sheets, bedding, bed linen, linen change
topic: sun lounger, lounger, sunbed, sun bed, deckchair, deck chair, parasol
topic: battery, e bike, ebike, electric bike, scooter, pedelec
topic: appliance, electrical device, electrical equipment
topic: conduct, behaviour, behavior, behave, harassment, abusive, drunk, intoxicated, aggressive, rude, insult,
  discrimination, violence, threaten
topic: room entry, enter the room, enter my room, do not disturb
near: fire, emergency
near: fire, smoking
near: cctv, security
near: cctv, photography, data protection
near: linen, towel, housekeeping
near: linen, pillow
near: sun lounger, pool
near: battery, bicycle
near: appliance, kitchen
near: conduct, eviction
near: noise, party
near: illness, doctor
topic: minimum stay, minimum nights, minimum length, just one night, only one night, single night
topic: company billing, company pay, employer, my company, corporate, business trip
topic: day use, day room, few hours
topic: travel agent, travel agency, tour operator, booking com, expedia, booking platform, intermediary
topic: furniture, furnishings, fixtures, inventory
topic: window, shutters
topic: curfew, front door, main door, main entrance, night bell, night porter, come back late, get back late
near: curfew, key
near: furniture, damage
near: company billing, invoice
near: early departure, depart
near: no show, arrive
near: lost, valuables
near: visitor, occupancy
near: outside food, restaurant
near: overbooking, eviction
near: prepayment, pay
topic: late arrival, arrive late, arriving late, get in late, flight is delayed, delayed flight, running late,
  release the room, guaranteed booking, guaranteed reservation
topic: room allocation, specific room, particular room, change rooms, switch rooms, room change, different room,
  room number
topic: commercial use, soliciting, canvassing, advertising, leaflet, flyer, sell goods, job interview
topic: copyright, intellectual property, trademark, logo
topic: energy, electricity, sustainability, environment, save water
topic: pest, bed bug, bedbug, insect, cockroach, mosquito, vermin
topic: renovation, building work, construction, refurbishment, maintenance
topic: ball game, football, skateboard, roller skates
detail: common area, lobby, corridor, hallway, public area, communal area
topic: wristband, bracelet
topic: fraud, fraudulent, false information, misleading, fake name
near: late arrival, check in
near: late arrival, no show
near: late arrival, arrive
near: room allocation, upgrade
near: commercial use, sublet
near: renovation, defect
near: pest, defect
near: fraud, eviction
`;
