// How guests and hotels put things, in German. Each topic and detail starts with its key in english.ts.

export const GERMAN_WORDS = `
# Politeness, filler and words true of every question to a hotel
ignore: hallo, guten tag, bitte, danke, gern, gerne, eigentlich, vielleicht, mal, frage, wissen, möchte, möchten,
  gibt, geht, passiert, darf, dürfen, brauche, hotel, gast, gäste, kunde, unterkunft, aufenthalt, erlaubt, gestattet,
  möglich, mitbringen, mitnehmen, verfügbar, anbieten, nutzen, benutzen, bekommen, gibts, gehts, hab, nen, ne, halt,
  denn, eventuell, kriege, kriegen, krieg ich, bzw, ggf, gemäß, sofern, soweit

detail: fee, gebühr, kosten, kostet, preis, zahlen, bezahlen, wie viel, aufpreis, zuschlag, entgelt, pauschale,
  kostenlos, gratis, inklusive, inbegriffen, zahlt, zahle, kostenfrei, unentgeltlich, umsonst, kostenpflichtig,
  betrag, vergütung, wieviel
detail: extra, zusätzlich, weitere
detail: time, uhrzeit, uhr, wann, zeit, öffnungszeiten, geöffnet, geschlossen
detail: late, spät, später, mitternacht
detail: early, früh, früher, frühestens
detail: reserve, reservieren, reservierung, buchen, buchung, gebucht
detail: where, wo, bereich, draußen
detail: type, art, sorte, auswahl
detail: daily, täglich, jeden tag, wie oft
detail: limit, maximal, höchstens, begrenzt, höchstbetrag, anzahl
detail: room, zimmer, suite
detail: require, erforderlich, nötig, pflicht, verpflichtet
detail: accept, akzeptieren, annehmen
detail: access, zugang, zutritt
detail: serve, servieren, serviert
detail: storage, aufbewahren, aufbewahrung, lagern, abstellen, verwahrung
detail: arrive, anreise, anreisen, ankunft, ankommen
detail: depart, abreise, abreisen
detail: space, platz, plätze
detail: near, nähe, nahe, entfernung, entfernt
detail: staff, personal, mitarbeiter
detail: assist, hilfe, unterstützung
detail: drive, fahren
detail: center, zentrum, innenstadt
detail: day, tag, nacht, nächte, abend, morgen, heute
topic: check in, einchecken, zimmer beziehen, bezugsfertig, zimmerbereitstellung, anreisetag, ankunftstag, ins zimmer,
  aufs zimmer, beziehen, bezug, bereitstellung, zimmerbezug, zimmerübergabe, eingecheckt
topic: check out, auschecken, räumen, geräumt, räumung, zimmer verlassen, länger im zimmer bleiben, zimmer behalten,
  ausschlafen, abreisetag, abreisetages, raus sein, aus dem zimmer, freimachen, freizumachen, zimmerrückgabe,
  ausgecheckt, zimmer abgeben, zimmer zurückgeben
topic: front desk, rezeption, empfang
topic: age, alter, mindestalter, wie alt, minderjährig, volljährig, unter 18, erziehungsberechtigte, jährige,
  lebensjahr, ohne eltern, erwachsene, begleitperson
topic: identification, ausweis, personalausweis, reisepass, führerschein, lichtbildausweis, ausweisen,
  identitätsnachweis
topic: key, schlüssel, schlüsselkarte, zimmerkarte, ausgesperrt
topic: cancel, stornieren, stornierung, storno, storniert, rücktritt, zurücktreten, widerruf, absagen, abbestellung,
  annullieren, absage, abgesagt, zurückzutreten, zurückgetreten, canceln, abbestellen, annullation, stornierbar,
  rücktrittsrecht, widerrufsrecht, widerrufen, trete zurück
topic: refund, erstattung, erstatten, rückerstattung, rückzahlung, geld zurück, zurückzahlen, zurückerstattet,
  zurückbekommen, rückvergütung, wiederbekommen, rückerstatten
topic: no show, nichtanreise, nichterscheinen, nicht erscheinen, nicht anreisen, nicht anreise, nicht komme,
  nichtinanspruchnahme, nicht erscheint, nicht auftauche, fernbleiben, nicht in anspruch, nicht anreist, nicht kommen,
  nicht auftauchen, ausbleiben, nicht antreten, nichtantritt
topic: change, ändern, änderung, umbuchen, umbuchung, verschieben, verlegung, verlegen, umgebucht
topic: extend, verlängern, verlängerung, nacht länger
topic: credit card, kreditkarte, karte, ec karte, girocard, zahlungsmittel, zahlungsart, zahlung, überweisung,
  mit karte, debitkarte, lastschrift
topic: cash, bargeld, barzahlung, bar zahlen, bar bezahlen, in bar
topic: apple pay, kontaktlos, twint
topic: deposit, kaution, sicherheitsleistung, pfand
topic: invoice, rechnung, quittung, beleg
topic: tax, steuer, mehrwertsteuer, umsatzsteuer, mwst
topic: resort fee, resortgebühr
topic: tip, trinkgeld
topic: discount, rabatt, ermäßigung, nachlass
topic: voucher, gutschein
topic: loyalty, treueprogramm, bonusprogramm, mitgliedschaft
topic: credit, gutschrift, entschädigung, kulanz
topic: complaint, beschwerde, beschweren, reklamation, beanstandung, unzufrieden
topic: upgrade, höhere kategorie
topic: currency exchange, geldwechsel, geld wechseln, währung
topic: atm, geldautomat, bankomat
topic: child, kind, kinder, baby, kleinkind, säugling, sohn, tochter, enkel, jugendliche, familie, enkelin, neffe,
  nichte
topic: babysitting, kinderbetreuung, babysitter
topic: kids club, kinderclub, spielplatz, spielzimmer
topic: pet, haustier, hund, katze, tier, vierbeiner, welpe, leine, labrador, dackel, pudel, kater, maulkorb, hündin,
  kaninchen, fellnase, hundenapf
topic: service animal, assistenzhund, blindenhund, blindenführhund
topic: accessible, barrierefrei, rollstuhl, behindert, behinderung, behindertengerecht, rampe
topic: deaf, gehörlos, schwerhörig
topic: blind, sehbehindert, blindenschrift
topic: elevator, aufzug, fahrstuhl, treppe
topic: visitor, besucher, besuch, einladen, hotelfremde, freund, freundin, besuchen, fremde personen, bekannte,
  übernachtungsgast, mitübernachten, nicht angemeldete personen
topic: occupancy, belegung, personenzahl, zusätzliche person
topic: language, sprache, sprechen, spricht, englisch, deutsch, französisch, spanisch, italienisch
topic: parking, parken, parkplatz, auto, garage, tiefgarage, stellplatz, fahrzeug, pkw, kfz, motorrad, wohnmobil,
  wagen, parkhaus, abgestellt
topic: ev, elektroauto, e auto, ladestation, ladesäule, wallbox
topic: shuttle, transfer, abholung, abholen
topic: airport, flughafen
topic: taxi, fahrdienst
topic: train, zug, bahn, bahnhof
topic: public transport, nahverkehr, öffentliche verkehrsmittel, u bahn, straßenbahn
topic: car rental, mietwagen, autovermietung
topic: bicycle, fahrrad, fahrräder, rad, velo, zweirad, zweiräder, räder, mountainbike
topic: address, adresse, anschrift, anfahrt
topic: phone number, telefonnummer, kontakt, e mail
topic: wifi, wlan, w lan, internet
topic: extra bed, zustellbett, zusatzbett, aufbettung, schlafsofa
topic: cot, babybett, kinderbett, gitterbett
topic: bed, bett, matratze
topic: pillow, kissen, bettdecke
topic: connecting room, verbindungstür, nebeneinander
topic: air conditioning, klimaanlage, klimatisiert, klima, kühlung
topic: heating, heizung, heizen
topic: tv, fernseher, fernsehen
topic: telephone, telefon, telefonieren
topic: safe, tresor, zimmersafe
topic: fridge, kühlschrank
topic: kitchen, küche, kochen, herd, mikrowelle, kochplatte, speisen zubereiten
topic: coffee, kaffee, tee, wasserkocher
topic: bathroom, bad, badezimmer, dusche, badewanne, toilette
topic: toiletries, seife, duschgel, zahnbürste
topic: towel, handtuch, handtücher, badetuch
topic: bathrobe, bademantel, hausschuhe
topic: hairdryer, föhn, haartrockner
topic: balcony, balkon, terrasse
topic: view, aussicht, blick
topic: adapter, steckdose, stecker
topic: smoking, rauchen, raucher, nichtraucher, rauchverbot, zigarette, dampfen, shisha, tabak, zigarre, e zigarette,
  qualmen, aschenbecher, rauchfrei, vapen
topic: cannabis, drogen, kiffen, betäubungsmittel, rauschgift
topic: noise, lärm, laut, ruhe, nachtruhe, ruhezeit, leise, musik, ruhestörung, krach, zimmerlautstärke, mittagsruhe,
  nachbarn, lärmen, geräusch, musizieren
topic: party, feier, feiern, junggesellenabschied
topic: breakfast, frühstück, frühstücken
topic: restaurant, essen, abendessen, mittagessen, speisen, mahlzeit, halbpension, verpflegung, vollpension
topic: bar, getränk, alkohol, bier, wein
topic: room service, zimmerservice
topic: vegetarian, vegetarisch, glutenfrei, laktosefrei, koscher, diät
topic: allergy, allergie, allergiker, unverträglichkeit
topic: vending, snackautomat, getränkeautomat
topic: ice, eiswürfel
topic: barbecue, grillen, grill
topic: dress code, kleiderordnung, badekleidung, nackt, barfuß, textilfrei
topic: housekeeping, reinigung, putzen, gereinigt, sauber
topic: laundry, wäsche, waschen, waschmaschine, trockner, wäscherei
topic: dry cleaning, chemische reinigung
topic: iron, bügeln, bügeleisen
topic: luggage, gepäck, koffer, tasche, eingebrachte sachen
topic: locker, schließfach, spind
topic: porter, gepäckträger, portier
topic: concierge, gästeservice
topic: wake up, weckruf, wecken, weckauftrag
topic: lost, verloren, verlieren, verlust, vergessen, fundsache, liegen gelassen, zurückgeblieben, nachsenden,
  zurückgelassen, liegengeblieben, liegen lassen, fundbüro, fundgegenstand, nachschicken, fundstück, hinterlassen,
  liegenlassen
topic: package, paket, post, sendung, lieferung
topic: meeting, tagung, konferenz, veranstaltung, bankett
topic: wedding, hochzeit, heiraten
topic: business center, drucker, drucken, kopieren
topic: shop, einkaufen, supermarkt, kiosk
topic: doctor, arzt, ärztlich, apotheke, krankenhaus, erste hilfe
topic: emergency, notfall, notausgang, fluchtweg, evakuierung, sammelplatz, notruf
topic: security, sicherheit, wachdienst
topic: newspaper, zeitung
topic: pool, schwimmbad, schwimmen, hallenbad, becken, badekappe
topic: gym, fitnessraum, trainieren, sport
topic: yoga, yogakurs
topic: spa, wellness, massage, behandlung
topic: sauna, dampfbad, saunieren, aufguss
topic: hot tub, whirlpool, sprudelbad
topic: salon, friseur, maniküre
topic: beach, strand
topic: golf, golfplatz
topic: tennis, tennisplatz
topic: ski, skier, skischuhe, skikeller, skiraum
topic: garden, garten, innenhof
topic: casino, spielbank, glücksspiel
topic: attraction, sehenswürdigkeit, ausflug
topic: museum, museen, galerie
topic: theatre, theater, kino, konzert
topic: ticket, eintritt, eintrittskarte
detail: deadline, frist, spätestens, bis wann, wie lange, kurzfristig, rechtzeitig
detail: by the hotel, des hotels, durch das hotel, vom hotel, des beherbergers
detail: by the guest, des kunden, des gastes, durch den gast, durch den kunden
detail: in writing, schriftlich, textform, schriftform
detail: prohibited, verboten, untersagt, verbot
detail: consent, zustimmung, erlaubnis, genehmigung, einwilligung
detail: percent, prozent
topic: contract, vertrag, vertragsabschluss, vertragsschluss, verbindlich, bestätigung, zustande
topic: terms and conditions, agb, geschäftsbedingungen, geltungsbereich, hausordnung
topic: prepayment, vorauszahlung, anzahlung, anzahlen, vorkasse, im voraus zahlen, angeld, vorab zahlen,
  vorher zahlen, vorher bezahlen, im voraus bezahlen, vorschuss, vorauszahlen, akontozahlung, vorabzahlung
topic: late payment, verzug, zahlungsverzug, zinsen, mahnung, inkasso, zu spät zahlen, unbezahlt
topic: price change, preisänderung, preiserhöhung, preisanpassung, preis erhöhen, teurer
topic: offset, aufrechnung, aufrechnen, verrechnen, pfandrecht, zurückbehaltungsrecht
topic: tourist tax, kurtaxe, ortstaxe, kurbeitrag, bettensteuer, kulturförderabgabe, tourismusabgabe, gästetaxe,
  gästebeitrag, nächtigungsabgabe, übernachtungssteuer, beherbergungssteuer
topic: registration, meldeschein, meldepflicht, anmeldung
topic: early departure, vorzeitige abreise, früher abreisen, vorzeitig, abbrechen, verkürzen, eher abreisen,
  früher abreise, früher fahren, früher weg, früher heim, früher nach hause, eher fahren, eher weg,
  aufenthalt verkürzen, reiseabbruch
topic: overbooking, überbuchung, überbucht, ersatzunterkunft, anderes hotel, ausquartieren, ausgebucht,
  doppelt gebucht, ersatzquartier, kein zimmer frei
topic: force majeure, höhere gewalt, streik, pandemie, naturkatastrophe, unwetter, krieg, lawine, hochwasser,
  schneefall, eingeschneit, epidemie, corona, elementarereignis, sturm, erdbeben, außergewöhnliche umstände,
  reisewarnung
topic: sublet, untervermietung, weitervermietung, untervermieten, weitervermieten, weitergeben, weiterverkauf,
  überlassung an dritte, jemand anderes, jemand anderen, übertragen, weiterverkaufen, weitergabe
topic: group, gruppe, kontingent
topic: eviction, kündigung, kündigen, hausverbot, hausrecht, rauswerfen, rausgeworfen, verweisen, auflösung,
  rausschmeißen, rausgeschmissen, rausfliegen, wichtigem grund, sachlich gerechtfertigtem grund, hausverweis,
  verwiesen, fristlos, vor die tür
topic: liability, haftung, haften, haftet, haftbar, verantwortlich, fahrlässigkeit, eigene gefahr, schadensersatz,
  haftpflicht, schadenersatz, verschulden, einstehen, aufkommen, gewährleistung, ersatzpflicht, vorsatz
topic: damage, schaden, schäden, beschädigung, beschädigt, kaputt, zerbrochen, fleck, verschmutzung, beschädigen,
  zerstörung, kratzer, zerkratzt, verunreinigung, demoliert
topic: defect, mangel, mängel, defekt, störung, funktioniert nicht, abhilfe, geht nicht, reparatur, minderung,
  mangelhaft, mindern, rügen, ausgefallen
topic: theft, diebstahl, gestohlen, stehlen, geklaut, einbruch, abhandenkommen, klauen, entwendet, wegkommt, abhanden,
  aufgebrochen
topic: valuables, wertsachen, wertgegenstände, schmuck, kostbarkeiten, wertpapiere, wertvoll, laptop, notebook
topic: insurance, versicherung, versichert
topic: illness, krank, krankheit, erkrankung, ansteckend, quarantäne
topic: accident, unfall, verletzt, körperverletzung
topic: death, tod, todesfall, gestorben
topic: data protection, datenschutz, daten, dsgvo, personenbezogen, werbung, newsletter, datenverarbeitung,
  auskunftsrecht
topic: governing law, gerichtsstand, anwendbares recht, deutsches recht, welches recht, gericht, klage, verklagen,
  erfüllungsort, rechtswahl, österreichisches recht, schweizer recht, anwalt
topic: dispute, streit, streitigkeit, streitbeilegung, schlichtung
topic: limitation period, verjährung, verjähren
topic: severability, unwirksam, nichtig, salvatorisch
topic: weapon, waffe, messer, pistole, munition
topic: fire, feuer, brand, kerze, rauchmelder, feueralarm, feuerwerk, feuerlöscher, brandschutz, räucherstäbchen,
  feuerwehr
topic: outside food, mitgebrachte speisen, eigene getränke, eigenes essen, eigenen wein, korkgeld, lieferdienst,
  essen bestellen
topic: waste, müll, abfall, abfälle, entsorgen
topic: photography, foto, fotografieren, filmen, drohne
topic: cctv, videoüberwachung, kamera, überwachung
topic: linen, bettwäsche, laken, wäschewechsel
topic: sun lounger, sonnenliege, liegestuhl, liegen reservieren, sonnenschirm
topic: battery, akku, batterie, e bike, e scooter
topic: appliance, elektrogerät, elektrische geräte
topic: conduct, verhalten, benehmen, belästigung, betrunken, beleidigung, rücksicht, alkoholisiert, diskriminierung
topic: room entry, zimmer betreten, betretungsrecht, nicht stören
topic: minimum stay, mindestaufenthalt, nur eine nacht, mindestaufenthaltsdauer
topic: company billing, firma, arbeitgeber, kostenübernahme, geschäftsreise
topic: day use, tageszimmer, tagesnutzung
topic: travel agent, reisebüro, reiseveranstalter, buchungsportal, vermittler
topic: furniture, möbel, mobiliar, inventar, einrichtungsgegenstände
topic: window, fenster
topic: curfew, haustür, eingangstür, nachtglocke, nachtportier, sperrstunde
topic: late arrival, späte anreise, spätanreise, spät ankommen, später ankommen, später anreisen, verspätung,
  garantierte reservierung, anderweitig vergeben
topic: room allocation, bestimmtes zimmer, bestimmter zimmer, zimmerwechsel, zimmer wechseln, anderes zimmer,
  zimmernummer, zimmerwunsch
topic: commercial use, gewerblich, verkaufsveranstaltung, hausieren, flugblatt, vorstellungsgespräch
topic: copyright, urheberrecht, geistiges eigentum, markenrecht
topic: energy, energie, strom, nachhaltigkeit, umwelt, wasser sparen
topic: pest, ungeziefer, bettwanze, insekten, schädling
topic: renovation, renovierung, bauarbeiten, baustelle, umbau, wartung
topic: ball game, ballspiel, fußball, skateboard, rollschuhe
detail: common area, gemeinschaftsraum, flur, lobby, öffentliche bereiche
topic: wristband, armband, armbändchen
topic: fraud, betrug, falsche angaben, irreführend, falscher name
`;
