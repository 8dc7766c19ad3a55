// How guests and hotels put things, in Italian. Each topic and detail starts with its key in english.ts.

export const ITALIAN_WORDS = `
# Politeness, filler and words true of every question to a hotel
ignore: ciao, salve, buongiorno, buonasera, grazie, per favore, domanda, sapere, vorrei, voglio, posso, può, possiamo,
  potrei, devo, bisogna, succede, hotel, albergo, ospite, ospiti, cliente, struttura, soggiorno, consentito, permesso,
  ammesso, possibile, portare, disponibile, offrire, usare, utilizzare, cosa, ce, eventuale, eventuali

detail: fee, costo, costa, prezzo, quanto, tariffa, pagare, a pagamento, supplemento, addebito, spese, penale, gratis,
  gratuito, incluso, compreso, importo, addebitato, corrispettivo
detail: extra, aggiuntivo, in più
detail: time, orario, che ora, quando, aperto, apre, chiuso, chiude
detail: late, tardi, tardivo, mezzanotte
detail: early, presto
detail: reserve, prenotare, prenotazione
detail: where, dove, zona, area, esterno
detail: type, tipo, scelta, opzione
detail: daily, giornaliero, quotidiano, ogni giorno, tutti i giorni, ogni quanto
detail: limit, limite, massimo
detail: room, camera, stanza
detail: require, obbligatorio, necessario, obbligo
detail: accept, accettare
detail: access, accesso, accedere
detail: serve, servire, servito
detail: storage, custodire, custodia, conservare, depositare
detail: arrive, arrivo, arrivare
detail: depart, partenza, partire
detail: space, posto, spazio
detail: near, vicino, lontano, distanza
detail: staff, il personale, dipendente
detail: assist, aiuto, assistenza
detail: drive, guidare
detail: center, centro
detail: day, giorno, notte, mattina, sera, domani, oggi
topic: check in, orario di arrivo, camera pronta, consegna della camera, prendere possesso, giorno di arrivo,
  giorno dell arrivo, entrare in camera, consegna delle camere, camere sono disponibili, accettazione,
  avere la camera, occupare la camera
topic: check out, orario di partenza, lasciare la camera, lasciare la stanza, liberare, rilascio, restare in camera,
  rimanere in camera, tenere la camera, giorno di partenza, giorno della partenza, liberate, partire più tardi,
  riconsegna, camere vanno lasciate, sgomberare
topic: front desk, reception, ricevimento, portineria
topic: age, età, minorenne, minori, maggiorenne, non accompagnato, senza genitori, adulto
topic: identification, documento, carta d identità, passaporto, patente, documento di riconoscimento, identificazione
topic: key, chiave, tessera magnetica, chiave elettronica, tessera, badge
topic: cancel, cancellare, cancellazione, annullare, annullamento, disdire, disdetta, disdico, recesso, recedere,
  rinuncia, non posso venire, cancellabile, rinunciare, ripensamento
topic: refund, rimborso, rimborsare, rimborsabile, restituzione, soldi indietro, restituire, ridate, riavere, stornare
topic: no show, mancato arrivo, mancata presentazione, non mi presento, non si presenta, non presentarsi, non vengo,
  non si presenti, non arrivo, mancata occupazione
topic: change, modificare, modifica, cambiare, spostare, rimandare
topic: extend, prolungare, prolungamento, proroga, notte in più
topic: credit card, carta di credito, carta, carte, bancomat, pagamento, bonifico, assegno, modalità di pagamento, pos
topic: cash, contanti
topic: apple pay, satispay, senza contatto
topic: deposit, cauzione, deposito cauzionale, preautorizzazione, garanzia
topic: invoice, fattura, ricevuta, scontrino
topic: tax, iva, tassa, imposta
topic: resort fee, tessera club
topic: tip, mancia, mance
topic: discount, sconto, promozione, riduzione
topic: voucher, buono regalo, carta regalo
topic: loyalty, fedeltà
topic: credit, indennizzo, credito
topic: complaint, reclamo, reclami, lamentela, lamentarmi, contestazione
topic: upgrade, categoria superiore
topic: currency exchange, cambio valuta, cambiare soldi
topic: atm, sportello automatico, prelevare
topic: child, bambino, bimbo, neonato, figlio, figlia, nipote, ragazzi, famiglia
topic: babysitting, baby sitter, tata
topic: kids club, miniclub, parco giochi, sala giochi
topic: pet, animale, animali, animale domestico, cane, cani, cagnolino, gatto, cucciolo, quattro zampe, guinzaglio,
  labrador, cagnolina, museruola, coniglio, micio
topic: service animal, cane guida, cani guida, cane da assistenza
topic: accessible, accessibile, sedia a rotelle, carrozzina, disabile, disabilità, mobilità ridotta,
  barriere architettoniche
topic: deaf, sordo, non udente
topic: blind, cieco, non vedente, ipovedente
topic: elevator, ascensore, scale
topic: visitor, visitatore, visite, invitare, estranei, persone esterne, ospiti esterni, amico, amici, amica,
  fidanzato, fidanzata, non registrate, trovarmi, non alloggiate, non autorizzate
topic: occupancy, capienza, occupazione, persona in più, quante persone
topic: language, lingua, parlare, inglese, italiano, tedesco, francese, spagnolo
topic: parking, parcheggio, parcheggiare, auto, macchina, posto auto, autorimessa, veicolo, moto, camper, targa, ztl
topic: ev, auto elettrica, veicolo elettrico, colonnina, stazione di ricarica
topic: shuttle, navetta, trasferimento
topic: airport, aeroporto
topic: taxi, autista, ncc
topic: train, treno, stazione, ferrovia
topic: public transport, mezzi pubblici, trasporto pubblico, autobus, metropolitana
topic: car rental, autonoleggio, noleggio auto
topic: bicycle, bicicletta, bici
topic: address, indirizzo, come arrivare
topic: phone number, numero di telefono, contattare, recapito
topic: wifi, internet, connessione
topic: extra bed, letto aggiuntivo, letto supplementare, letto extra, terzo letto, divano letto, brandina
topic: cot, culla, lettino per bambini, lettino da campeggio
topic: bed, letto, materasso
topic: pillow, cuscino, coperta, piumone
topic: connecting room, comunicanti, adiacenti
topic: air conditioning, aria condizionata, climatizzatore, condizionatore, raffrescamento, climatizzazione
topic: heating, riscaldamento, termosifone
topic: tv, televisione, televisore
topic: telephone, telefono
topic: safe, cassaforte, cassetta di sicurezza
topic: fridge, frigo, frigorifero, frigobar
topic: kitchen, cucina, cucinare, angolo cottura, fornello, fornelletto, microonde
topic: coffee, caffè, bollitore
topic: bathroom, bagno, doccia, vasca
topic: toiletries, sapone, bagnoschiuma, spazzolino, set di cortesia
topic: towel, asciugamano, telo, spugne, teli
topic: bathrobe, accappatoio, ciabatte
topic: hairdryer, asciugacapelli, phon
topic: balcony, balcone, terrazza
topic: view, vista, panorama
topic: adapter, adattatore, presa elettrica, presa di corrente
topic: smoking, fumare, fumo, fumatori, sigaretta, svapare, tabacco, posacenere, sigaro, narghilè
topic: cannabis, droga, droghe, stupefacenti
topic: noise, rumore, rumoroso, silenzio, quiete, riposo, schiamazzi, disturbo, musica, disturbare, baccano, volume,
  urlare, chiasso, tranquillità
topic: party, festa, festeggiare, addio al celibato
topic: breakfast, colazione, prima colazione
topic: restaurant, ristorante, cena, pranzo, mangiare, pasto, cibo, mezza pensione, pensione completa, cenare,
  ristorazione
topic: bar, bevanda, alcolici, birra, vino, aperitivo
topic: room service, servizio in camera
topic: vegetarian, vegetariano, vegano, senza glutine, celiaco, lattosio, dieta
topic: allergy, allergia, allergico, allergeni, intolleranza
topic: vending, distributore automatico
topic: ice, ghiaccio
topic: barbecue, grigliata, griglia
topic: dress code, abbigliamento, costume da bagno, scalzi, nudo
topic: housekeeping, pulizia, pulizie, pulire, riassetto
topic: laundry, lavanderia, lavare, lavatrice, bucato, vestiti
topic: dry cleaning, lavaggio a secco, tintoria
topic: iron, ferro da stiro, stirare
topic: luggage, bagaglio, bagagli, valigia, valigie, zaino, effetti personali, valige
topic: locker, armadietto
topic: porter, facchino, facchinaggio
topic: concierge, portiere
topic: wake up, sveglia, svegliare
topic: lost, smarrito, smarrimento, perso, perdere, perdita, dimenticato, oggetti smarriti, rinvenuto, ritrovati,
  dimenticare, scordato, lasciato in camera, abbandonati
topic: package, pacco, pacchi, corriere, corrispondenza
topic: meeting, riunione, conferenza, congresso, evento, banchetto
topic: wedding, matrimonio, nozze
topic: business center, stampare, stampante, fotocopia
topic: shop, negozio, supermercato
topic: doctor, medico, dottore, farmacia, ospedale, pronto soccorso
topic: emergency, emergenza, evacuazione, uscita di sicurezza, via di fuga, punto di raccolta
topic: security, sicurezza, vigilanza
topic: newspaper, giornale
topic: pool, piscina, nuotare, cuffia, tuffi, bagnino
topic: gym, palestra, allenarsi
topic: yoga, lezione di yoga
topic: spa, centro benessere, benessere, massaggio, terme
topic: sauna, bagno turco, bagno di vapore
topic: hot tub, idromassaggio, jacuzzi
topic: salon, parrucchiere, estetista
topic: beach, spiaggia, spiagge
topic: golf, campo da golf
topic: tennis, campo da tennis
topic: ski, sci, scarponi, deposito sci
topic: garden, giardino, cortile
topic: casino, gioco d azzardo
topic: attraction, escursione, gita, attrazioni, cosa vedere
topic: museum, museo, musei
topic: theatre, teatro, cinema, concerto, discoteca
topic: ticket, biglietto
detail: deadline, termine, scadenza, preavviso, entro quando, fino a quando, ultimo momento, quanto tempo
detail: by the hotel, parte dell hotel, dall hotel, dall albergatore, parte della struttura, hotel cancella
detail: by the guest, parte del cliente, dal cliente, dall ospite, colpa mia
detail: in writing, per iscritto, forma scritta, raccomandata
detail: prohibited, vietato, divieto, proibito
detail: consent, consenso, autorizzazione
detail: percent, per cento, percentuale
topic: contract, contratto, conclusione del contratto, vincolante, conferma
topic: terms and conditions, condizioni generali, termini e condizioni, regolamento
topic: prepayment, caparra, caparra confirmatoria, acconto, pagamento anticipato, prepagato, pagare in anticipo,
  pagare prima
topic: late payment, mora, interessi, mancato pagamento, ritardo nel pagamento, pagare in ritardo, insoluto, sollecito
topic: price change, aumento, aumentare, variazione dei prezzi, adeguamento, più caro
topic: offset, compensazione, diritto di ritenzione, pegno
topic: tourist tax, tassa di soggiorno, imposta di soggiorno, contributo di soggiorno
topic: registration, registrazione, schedina, questura
topic: early departure, partenza anticipata, partire prima, parto prima, andare via prima, accorciare,
  interruzione del soggiorno, vado via prima, andarmene prima, notti non godute, anticipare la partenza
topic: overbooking, sovraprenotazione, riprotezione, sistemazione alternativa, altro hotel, altra struttura
topic: force majeure, forza maggiore, caso fortuito, sciopero, pandemia, calamità, terremoto, alluvione, guerra,
  epidemia, maltempo, eventi eccezionali, inondazione
topic: sublet, subaffitto, subaffittare, sublocazione, cedere, cessione, rivendere
topic: group, gruppo, comitiva
topic: eviction, allontanamento, allontanare, espulsione, cacciare, buttare fuori, risoluzione del contratto,
  mandare via, allontanato, mandarmi via, cacciato
topic: liability, responsabilità, responsabile, risponde, negligenza, colpa grave, risarcimento, proprio rischio,
  risarcire, declina, esonero, manleva
topic: damage, danno, danni, danneggiare, danneggiamento, rotto, rompere, rottura, macchiato, rompo, rovinare,
  graffio, sporcare, deterioramento, vandalismo
topic: defect, difetto, guasto, non funziona, disservizio, malfunzionamento, riparazione, difformità
topic: theft, furto, rubato, rubare, ladro, sottrazione, rubano, ammanco
topic: valuables, oggetti di valore, gioielli, preziosi, valori, computer, portatile
topic: insurance, assicurazione, polizza
topic: illness, malattia, malato, ammalo, ammalarsi, contagioso, quarantena, febbre
topic: accident, incidente, infortunio, lesione, ferito
topic: death, decesso, morte, lutto
topic: data protection, dati, dati personali, privacy, riservatezza, trattamento dei dati, pubblicità, informativa
topic: governing law, legge applicabile, legge italiana, foro, tribunale, giurisdizione, fare causa, avvocato,
  giudice, legge regolatrice
topic: dispute, controversia, conciliazione, mediazione, arbitrato
topic: limitation period, prescrizione, decadenza
topic: severability, nullità, invalidità, inefficace
topic: weapon, arma, armi, coltello, pistola, esplosivo
topic: fire, incendio, antincendio, fuoco, candela, fiamme, rilevatore di fumo, incenso, estintore, pompieri, allarme,
  infiammabile
topic: outside food, cibo da fuori, cibo esterno, proprio cibo, proprie bevande, diritto di tappo, asporto,
  cibo a domicilio
topic: waste, rifiuti, spazzatura, immondizia, raccolta differenziata
topic: photography, foto, fotografare, filmare, riprese
topic: cctv, videosorveglianza, telecamera
topic: linen, lenzuola, lenzuolo, biancheria
topic: sun lounger, sdraio, lettino prendisole, lettini, ombrellone
topic: battery, batteria, bici elettrica, bicicletta elettrica, monopattino
topic: appliance, apparecchi elettrici, elettrodomestico
topic: conduct, comportamento, condotta, molestie, ubriaco, offensivo, aggressivo, violenza, ubriachezza, decoro
topic: room entry, entrare nella mia camera, non disturbare
topic: minimum stay, soggiorno minimo, una sola notte, solo una notte, minimo di notti
topic: company billing, mia azienda, datore di lavoro, viaggio di lavoro
topic: day use, uso diurno, poche ore
topic: travel agent, agenzia di viaggi, agenzia viaggi, intermediario
topic: furniture, arredi, arredamento, mobili, suppellettili
topic: window, finestra
topic: curfew, portone, coprifuoco, portiere di notte, rientro notturno, rientrare tardi
topic: late arrival, arrivo tardivo, arrivare tardi, arrivo tardi, arrivo in ritardo, prenotazione garantita
topic: room allocation, camera specifica, cambiare camera, cambio camera, altra camera, assegnazione delle camere
topic: commercial use, attività commerciale, volantinaggio, scopi commerciali
topic: copyright, proprietà intellettuale, diritto d autore
topic: energy, energia, elettricità, sostenibilità, risparmio idrico
topic: pest, cimici, insetti, scarafaggio, zanzara, disinfestazione
topic: renovation, ristrutturazione, cantiere, manutenzione
topic: ball game, pallone, palla, pattini, skateboard
detail: common area, aree comuni, spazi comuni, corridoio, corridoi
topic: wristband, braccialetto
topic: fraud, frode, fraudolento, dati falsi, nome falso, truffa
`;
