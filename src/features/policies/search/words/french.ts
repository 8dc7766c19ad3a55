// How guests and hotels put things, in French. Each topic and detail starts with its key in english.ts.

export const FRENCH_WORDS = `
# Politeness, filler and words true of every question to a hotel
ignore: bonjour, bonsoir, merci, s il vous plaît, svp, est ce que, question, savoir, voudrais, aimerais, souhaite,
  veux, peut, peux, puis, pouvez, pouvons, pourrais, faut, dois, faire, se passe, besoin, hôtel, client, hôte,
  établissement, séjour, autorisé, permis, admis, possible, apporter, amener, emmener, venir, disponible, proposer,
  utiliser, ça, peut on, truc, passe

detail: fee, frais, coût, coûte, prix, tarif, payer, payant, combien, supplément, gratuit, inclus, compris, pénalité,
  paie, payé, montant, gratuitement, sans frais
detail: extra, supplémentaire, en plus
detail: time, heure, horaire, quand, ouvert, ouverture, fermé, fermeture
detail: late, tard, tardif, tardive, minuit
detail: early, tôt, de bonne heure
detail: reserve, réserver, réservation, à l avance
detail: where, où se trouve, endroit, zone, dehors, extérieur
detail: type, sorte, choix
detail: daily, quotidien, tous les jours, chaque jour, fréquence
detail: limit, limite, maximum, plafond
detail: room, chambre
detail: require, obligatoire, nécessaire, exigé, requis
detail: accept, accepter
detail: access, accès, accéder
detail: serve, servi, servir
detail: storage, garder, stocker, ranger, entreposer, conserver
detail: arrive, arrivée, arriver
detail: depart, départ, partir
detail: space, place, emplacement
detail: near, près, proche, proximité, loin
detail: staff, le personnel, employé
detail: assist, aide, assistance
detail: drive, conduire
detail: center, centre, centre ville
detail: day, jour, nuit, nuitée, matin, soir, demain
topic: check in, enregistrement, heure d arrivée, récupérer la chambre, chambre prête, remise des clés,
  jour d arrivée, jour de l arrivée, mise à disposition, avoir la chambre, prise de possession, prendre la chambre,
  entrée dans les lieux
topic: check out, heure de départ, départ tardif, libérer, libération, quitter la chambre, rendre la chambre,
  garder la chambre, rester dans la chambre, jour du départ, jour de départ, libérée, partir plus tard,
  restituer la chambre, quitter les lieux
topic: front desk, réception, accueil, réceptionniste
topic: age, âge, mineur, majeur, moins de 18 ans, autorisation parentale, non accompagné, sans parents, adulte
topic: identification, pièce d identité, carte d identité, identité, passeport, permis de conduire, papiers,
  justificatif d identité
topic: key, clé, clef, badge, carte magnétique
topic: cancel, annuler, annulation, rétractation, rétracter, désistement, désister, décommander, empêchement, dédire,
  dédit, renoncer, annulable, droit de rétractation
topic: refund, rembourser, remboursement, remboursable, récupérer mon argent, recréditer, restitué, restitution
topic: no show, non présentation, ne pas venir, ne viens pas, ne venons pas, me présente pas, se présente pas,
  viens pas, vient pas, présente pas, pas venir, non venue, non arrivée, défaut de présentation
topic: change, modifier, modification, changer, reporter, décaler, report, déplacer
topic: extend, prolonger, prolongation, nuit de plus, rester plus longtemps
topic: credit card, carte bancaire, carte de crédit, carte bleue, carte, cb, paiement, chèque, virement,
  chèques vacances, ancv, moyen de paiement, mode de paiement, mode de règlement
topic: cash, espèces, liquide, argent comptant
topic: apple pay, sans contact
topic: deposit, caution, dépôt de garantie, préautorisation, pré autorisation, empreinte bancaire
topic: invoice, facture, justificatif
topic: tax, taxe, tva, ttc, impôt
topic: resort fee, frais de complexe
topic: tip, pourboire
topic: discount, réduction, rabais, code promo
topic: voucher, bon cadeau, chèque cadeau, carte cadeau
topic: loyalty, fidélité
topic: credit, dédommagement, geste commercial, compensation
topic: complaint, réclamation, plainte, plaindre, mécontent
topic: upgrade, surclassement
topic: currency exchange, bureau de change, devises
topic: atm, distributeur de billets, guichet automatique
topic: child, enfant, bébé, nourrisson, fils, fille, ado, adolescent, famille, neveu, nièce, petit fils, petite fille,
  gamin
topic: babysitting, garde d enfants, nounou, garderie, baby sitter
topic: kids club, club enfants, aire de jeux, salle de jeux
topic: pet, animal, animaux, chien, chienne, chat, chiot, toutou, animal de compagnie, en laisse, labrador, caniche,
  lapin, muselière, nac
topic: service animal, chien guide, chien d assistance, chien d aveugle
topic: accessible, fauteuil roulant, handicapé, handicap, mobilité réduite, pmr
topic: deaf, sourd, malentendant
topic: blind, aveugle, malvoyant
topic: elevator, ascenseur, escalier
topic: visitor, visiteur, inviter, personne extérieure, recevoir un ami, recevoir des amis, rendre visite, ami, amie,
  copain, copine, personnes étrangères, invité, tierce personne, personnes non déclarées, personnes tierces
topic: occupancy, capacité, nombre de personnes, personne supplémentaire
topic: language, langue, parler, anglais, français, allemand, espagnol, italien
topic: parking, stationnement, stationner, garer, voiture, véhicule, voiturier, moto, camping car
topic: ev, voiture électrique, véhicule électrique, borne de recharge, borne
topic: shuttle, navette, transfert
topic: airport, aéroport
topic: taxi, vtc
topic: train, gare ferroviaire, sncf, tgv
topic: public transport, transports en commun, métro, tramway, autobus
topic: car rental, location de voiture, louer une voiture
topic: bicycle, vélo, bicyclette, vtt
topic: address, adresse, itinéraire
topic: phone number, numéro de téléphone, contacter, courriel, joindre
topic: wifi, internet, connexion, sans fil
topic: extra bed, lit d appoint, lit supplémentaire, canapé lit
topic: cot, lit bébé, lit parapluie, berceau
topic: bed, lit, lits, matelas
topic: pillow, oreiller, couverture, couette
topic: connecting room, communicante, attenante
topic: air conditioning, climatisation, clim, air climatisé
topic: heating, chauffage, radiateur
topic: tv, télévision, télé, téléviseur
topic: telephone, téléphone
topic: safe, coffre, coffre fort
topic: fridge, frigo, réfrigérateur
topic: kitchen, cuisine, cuisiner, micro ondes, réchaud, faire à manger, plaque de cuisson
topic: coffee, café, bouilloire, cafetière
topic: bathroom, salle de bain, douche, baignoire, toilettes
topic: toiletries, savon, shampoing, dentifrice
topic: towel, serviette, linge de toilette
topic: bathrobe, peignoir, chaussons
topic: hairdryer, sèche cheveux
topic: balcony, balcon, terrasse
topic: view, vue
topic: adapter, adaptateur, prise électrique
topic: smoking, fumer, fumeur, tabac, cigarette, vapoter, clope, chicha, cendrier, cigare, vapoteuse, vapotage
topic: cannabis, drogue, stupéfiant, substances illicites
topic: noise, bruit, bruyant, calme, silence, tapage, nuisance, tranquillité, musique, voisins, vacarme, sonore,
  repos, crier
topic: party, fête, fêter, anniversaire
topic: breakfast, petit déjeuner, petits déjeuners, petit déj
topic: restaurant, dîner, déjeuner, souper, repas, manger, nourriture, demi pension, pension complète, restauration
topic: bar, boisson, alcool, bière, vin, boire
topic: room service, service en chambre, service d étage
topic: vegetarian, végétarien, végétalien, sans gluten, casher, régime
topic: allergy, allergie, allergique, allergène
topic: vending, distributeur automatique
topic: ice, glaçon
topic: barbecue, grillade
topic: dress code, tenue correcte, tenue vestimentaire, code vestimentaire, maillot, pieds nus, torse nu
topic: housekeeping, ménage, nettoyage, nettoyer, femme de chambre
topic: laundry, blanchisserie, laverie, lessive, laver, lave linge, buanderie, vêtements
topic: dry cleaning, pressing, nettoyage à sec
topic: iron, repasser, repassage, fer à repasser
topic: luggage, bagage, valise, sac, bagagerie, effets personnels, affaires
topic: locker, casier
topic: porter, bagagiste, portier
topic: concierge, conciergerie
topic: wake up, réveil, réveiller
topic: lost, perdu, perte, perdre, oublié, objets trouvés, égaré, oubli, oublier, laissé dans, non réclamé
topic: package, colis, courrier, livraison
topic: meeting, réunion, séminaire, conférence, événement
topic: wedding, mariage, noces
topic: business center, imprimer, imprimante, centre d affaires
topic: shop, boutique, magasin, supermarché, épicerie
topic: doctor, médecin, docteur, pharmacie, hôpital, premiers secours
topic: emergency, urgence, évacuation, issue de secours, point de rassemblement, sortie de secours
topic: security, sécurité, vigile
topic: newspaper, journal, journaux
topic: pool, piscine, nager, baignade, baigner, bonnet de bain
topic: gym, salle de sport, musculation, remise en forme
topic: yoga, cours de yoga
topic: spa, massage, bien être, soins
topic: sauna, hammam, bain de vapeur
topic: hot tub, bain à remous, jacuzzi
topic: salon, coiffeur, manucure
topic: beach, plage
topic: golf, parcours de golf
topic: tennis, court de tennis
topic: ski, skis, chaussures de ski, local à skis
topic: garden, jardin
topic: casino, jeux d argent
topic: attraction, excursion, visite guidée, monument
topic: museum, musée
topic: theatre, théâtre, cinéma, spectacle, discothèque
topic: ticket, billet
detail: deadline, délai, préavis, au plus tard, date limite, dernière minute, combien de temps
detail: by the hotel, par l hôtel, par l hôtelier, par l établissement, hôtel annule, fait de l hôtel
detail: by the guest, par le client, fait du client, ma faute
detail: in writing, par écrit, lettre recommandée
detail: prohibited, interdit, interdiction, prohibé, défendu
detail: consent, accord, consentement, permission
detail: percent, pour cent, pourcentage
topic: contract, contrat, conclusion du contrat, confirmation, ferme et définitive
topic: terms and conditions, conditions générales, cgv, règlement intérieur, champ d application
topic: prepayment, arrhes, acompte, prépaiement, prépayé, paiement anticipé, payer d avance, payer à l avance,
  versement, payable d avance
topic: late payment, retard de paiement, défaut de paiement, impayé, intérêts, pénalités de retard, recouvrement,
  mise en demeure, payer en retard
topic: price change, hausse, augmentation, augmenter, révision des prix, modification des tarifs, plus cher
topic: offset, droit de rétention, gage
topic: tourist tax, taxe de séjour, taxe touristique, taxe d hébergement
topic: registration, fiche de police, fiche individuelle
topic: early departure, départ anticipé, départ prématuré, partir plus tôt, écourter, séjour interrompu,
  interruption de séjour, part plus tôt, pars plus tôt, jour plus tôt, écourté, interruption, interrompu,
  séjour commencé, partir avant, nuits non consommées, abréger
topic: overbooking, surréservation, surbooking, délogement, déloger, relogement, reloger, autre hôtel,
  établissement équivalent
topic: force majeure, cas fortuit, grève, pandémie, épidémie, catastrophe naturelle, tempête, guerre,
  mouvement social, intempéries, inondation, ouragan, séisme, attentat, confinement, imprévisible
topic: sublet, sous location, sous louer, céder, cession, revendre, revente, nominative, à ma place
topic: group, groupe, contingent
topic: eviction, expulsion, expulser, résiliation, résilier, exclusion, mettre dehors, mis à la porte, virer,
  quitter l établissement, renvoyer, exclure, mettre fin
topic: liability, responsabilité, responsable, négligence, risques et périls, dommages et intérêts, décline,
  indemniser, indemnisation
topic: damage, dommage, dégât, dégradation, détérioration, cassé, abîmé, endommagé, tache, rayure, salissure,
  vandalisme, remise en état
topic: defect, défectueux, panne, dysfonctionnement, fonctionne pas, marche pas, non conformité, hors service,
  réparation
topic: theft, vol, volé, voleur, cambriolage, dérobé, piqué, disparition
topic: valuables, objets de valeur, bijou, bijoux, précieux, ordinateur, valeurs
topic: insurance, assurance, assureur
topic: illness, malade, maladie, contagieux, fièvre, grippe
topic: accident, blessure, blessé
topic: death, décès, décédé, deuil
topic: data protection, données, données personnelles, rgpd, vie privée, confidentialité, cnil,
  informatique et libertés, newsletter, prospection
topic: governing law, droit applicable, loi applicable, droit français, tribunal, tribunaux, juridiction, justice,
  loi française, avocat, poursuivre
topic: dispute, litige, différend, médiation, médiateur, arbitrage
topic: limitation period, prescription, forclusion
topic: severability, nullité, invalide, non écrite
topic: weapon, arme, couteau, fusil, pistolet, explosif
topic: fire, incendie, feu, bougie, détecteur de fumée, encens, extincteur, inflammable, pompiers, alarme, flamme
topic: outside food, nourriture extérieure, propre nourriture, propres boissons, propre vin, droit de bouchon,
  pique nique, livrer un repas, pizza, repas livrés, livraison de repas
topic: waste, déchet, poubelle, ordures, tri, recyclage
topic: photography, photo, photographier, filmer, tournage, droit à l image
topic: cctv, vidéosurveillance, vidéoprotection, caméra
topic: linen, draps, linge de lit, literie
topic: sun lounger, transat, chaise longue, bain de soleil
topic: battery, batterie, vélo électrique, trottinette
topic: appliance, appareil électrique, électroménager
topic: conduct, comportement, bonnes mœurs, harcèlement, ivre, ivresse, insulte, agressif, violence, ébriété
topic: room entry, entrer dans la chambre, entrer dans ma chambre, ne pas déranger
topic: minimum stay, séjour minimum, durée minimale, une seule nuit, minimum de nuits
topic: company billing, employeur, mon entreprise, ma boîte, voyage d affaires
topic: day use, chambre de jour, quelques heures
topic: travel agent, agence de voyage, voyagiste, tour opérateur, intermédiaire
topic: furniture, mobilier, meuble
topic: window, fenêtre, volets
topic: curfew, couvre feu, porte d entrée, veilleur de nuit, rentrer tard
topic: late arrival, arrivée tardive, arriver tard, arrive tard, arriver en retard, réservation garantie
topic: room allocation, chambre précise, chambre spécifique, changer de chambre, autre chambre,
  attribution des chambres
topic: commercial use, activité commerciale, démarchage, colportage, prospectus
topic: copyright, propriété intellectuelle, droit d auteur
topic: energy, énergie, électricité, environnement, écologique
topic: pest, punaise, insecte, cafard, moustique, nuisibles
topic: renovation, travaux, rénovation, chantier, maintenance
topic: ball game, jeux de ballon, ballon, football, rollers
detail: common area, parties communes, espaces communs, couloir
topic: wristband, bracelet
topic: fraud, fraude, frauduleux, fausse déclaration, faux nom
`;
