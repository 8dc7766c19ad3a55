// How guests and hotels put things, in Spanish. Each topic and detail starts with its key in english.ts.

export const SPANISH_WORDS = `
# Politeness, filler and words true of every question to a hotel
ignore: hola, buenos días, buenas tardes, gracias, por favor, pregunta, saber, quiero, quisiera, gustaría, puedo,
  puede, pueden, podemos, podría, debo, necesito, hacer, qué pasa, hotel, huésped, huéspedes, cliente,
  establecimiento, alojamiento, estancia, estadía, permitido, permite, posible, traer, llevar, disponible, ofrecer,
  usar, utilizar, q, xq, porfa, pasa, oye

detail: fee, precio, coste, costo, cuesta, cuánto, tarifa, cargo, pagar, cobrar, suplemento, recargo, gastos, gratis,
  gratuito, incluido, penalización, importe, abonar, cobran, sin coste
detail: extra, adicional
detail: time, hora, horario, cuándo, abre, abierto, cierra, cerrado
detail: late, más tarde, tardío, tardía, medianoche
detail: early, temprano, pronto
detail: reserve, reserva, reservar, reservación
detail: where, dónde, zona, área, afuera, exterior
detail: type, tipo, opción
detail: daily, diario, cada día, todos los días, cada cuánto
detail: limit, límite, máximo
detail: room, habitación, habitaciones, cuarto, recámara
detail: require, obligatorio, necesario, exigir, requiere
detail: accept, aceptar, admitir
detail: access, acceso, acceder
detail: serve, servir, sirve
detail: storage, guardar, almacenar, custodia
detail: arrive, entrada, llegada, llegar, llego
detail: depart, salida, salir, irme, irnos
detail: space, plaza, espacio
detail: near, cerca, cercano, lejos, distancia
detail: staff, el personal, empleado
detail: assist, ayuda, asistencia
detail: drive, conducir, manejar
detail: center, centro
detail: day, día, noche, mañana, hoy
topic: check in, hora de entrada, registro de entrada, hora de llegada, habitación lista, hora de ingreso,
  día de entrada, día de llegada, entrar a la habitación, entrar en la habitación, entrega de la habitación,
  ocupar la habitación
topic: check out, hora de salida, salida tardía, desocupar, dejar la habitación, abandonar la habitación, dejar libre,
  quedarme en la habitación, quedarnos en la habitación, día de salida, salir más tarde, desalojar la habitación,
  entregar la habitación
topic: front desk, recepción, recepcionista
topic: age, edad, menor de edad, menores, mayor de edad, tutor, sin sus padres, adulto
topic: identification, dni, documento de identidad, identificación, pasaporte, cédula, nie, carnet, documentación,
  identificarse
topic: key, llave, tarjeta llave, tarjeta magnética
topic: cancel, cancelar, cancelación, anular, anulación, desistimiento, desistir, retracto, no puedo ir,
  echarme atrás, cancelable, darme de baja, renunciar
topic: refund, reembolso, reembolsable, devolución, devolver, devuelven, reintegro, devolverme,
  me devuelven el dinero, recuperar el dinero
topic: no show, no presentación, no presentarse, no me presento, no se presenta, no aparezco, incomparecencia, no voy,
  no presentado, no se presente, no llego, no aparecer
topic: change, cambiar, cambio, modificar, modificación, aplazar, posponer
topic: extend, prolongar, prórroga, ampliar, alargar, extender, una noche más
topic: credit card, tarjeta, tarjeta de crédito, débito, forma de pago, método de pago, transferencia, medio de pago,
  datáfono
topic: cash, efectivo, metálico
topic: apple pay, sin contacto, bizum
topic: deposit, fianza, depósito, garantía, preautorización
topic: invoice, factura, recibo, comprobante
topic: tax, impuesto, iva
topic: resort fee, tarifa de resort
topic: tip, propina
topic: discount, descuento, promoción, cupón
topic: voucher, bono, tarjeta regalo
topic: loyalty, fidelidad, fidelización, membresía
topic: credit, compensación, saldo a favor
topic: complaint, queja, quejarme, reclamación, reclamo, reclamar, hoja de reclamaciones, libro de reclamaciones,
  hojas de reclamaciones
topic: upgrade, categoría superior
topic: currency exchange, cambio de moneda, divisas, cambiar dinero
topic: atm, cajero
topic: child, niño, niña, bebé, hijo, hija, nieto, adolescente, familia, infantil, sobrino, sobrina, nieta, peque
topic: babysitting, niñera, canguro, guardería
topic: kids club, miniclub, club infantil, parque infantil
topic: pet, mascota, perro, gato, animal, animales, cachorro, perrito, correa, labrador, animales de compañía,
  perrita, bozal, conejo, peludo
topic: service animal, perro guía, perro de asistencia, lazarillo, animal de servicio
topic: accessible, accesible, silla de ruedas, discapacidad, discapacitado, movilidad reducida, rampa
topic: deaf, sordo, auditiva
topic: blind, ciego, invidente
topic: elevator, ascensor, elevador, escaleras
topic: visitor, visitante, visitas, invitado, invitar, no alojadas, personas ajenas, amigo, amiga, novio, novia,
  no registradas, acompañante, no hospedadas
topic: occupancy, ocupación, capacidad, aforo, persona adicional, cuántas personas
topic: language, idioma, hablar, inglés, español, francés, alemán
topic: parking, aparcamiento, aparcar, estacionamiento, estacionar, parqueadero, coche, carro, auto, garaje, cochera,
  vehículo, moto
topic: ev, coche eléctrico, auto eléctrico, vehículo eléctrico, punto de recarga, punto de carga
topic: shuttle, traslado, lanzadera, transporte
topic: airport, aeropuerto
topic: taxi, chófer, remis
topic: train, tren, ferrocarril
topic: public transport, transporte público, autobús, metro, tranvía
topic: car rental, alquiler de coches, alquilar un coche, renta de autos
topic: bicycle, bicicleta, bici
topic: address, dirección, cómo llegar
topic: phone number, número de teléfono, contacto, correo electrónico
topic: wifi, internet, conexión
topic: extra bed, cama supletoria, cama extra, cama adicional, sofá cama
topic: cot, cuna
topic: bed, cama, colchón
topic: pillow, almohada, manta, cobija, edredón
topic: connecting room, habitaciones comunicadas, contiguas
topic: air conditioning, aire acondicionado, climatización
topic: heating, calefacción, radiador
topic: tv, televisión, televisor, tele
topic: telephone, teléfono
topic: safe, caja fuerte, caja de seguridad
topic: fridge, nevera, frigorífico, refrigerador, heladera, frigobar
topic: kitchen, cocina, cocinar, microondas, hornillo, horno
topic: coffee, café, cafetera, hervidor
topic: bathroom, baño, cuarto de baño, ducha, bañera, regadera, inodoro
topic: toiletries, champú, jabón, artículos de aseo
topic: towel, toalla
topic: bathrobe, albornoz, bata, pantuflas
topic: hairdryer, secador de pelo, secador de cabello
topic: balcony, balcón, terraza
topic: view, vistas
topic: adapter, adaptador, enchufe, tomacorriente
topic: smoking, fumar, fumador, tabaco, cigarrillo, cigarro, vapear, cenicero, vapeador, cachimba, libre de humo
topic: cannabis, droga, marihuana, estupefacientes, porro
topic: noise, ruido, ruidoso, silencio, descanso, molestias, música, molestar, vecinos, escándalo, volumen, gritar,
  bulla
topic: party, fiesta, celebrar, despedida de soltero
topic: breakfast, desayuno, desayunar
topic: restaurant, restaurante, cena, cenar, almuerzo, comida, comedor, media pensión, pensión completa,
  todo incluido, comer
topic: bar, bebida, alcohol, cerveza, vino tinto, copa
topic: room service, servicio de habitaciones, servicio al cuarto
topic: vegetarian, vegetariano, vegano, sin gluten, celíaco, lactosa, dieta, celiaca, intolerancia
topic: allergy, alergia, alérgico, alérgeno
topic: vending, expendedora
topic: ice, hielo
topic: barbecue, barbacoa, parrilla, asado
topic: dress code, vestimenta, bañador, traje de baño, descalzo, desnudo, indumentaria, sin camiseta, pantalón corto
topic: housekeeping, limpieza, limpiar, camarera de pisos, mucama
topic: laundry, lavandería, lavar, lavadora, ropa
topic: dry cleaning, tintorería, limpieza en seco
topic: iron, plancha, planchar
topic: luggage, equipaje, maleta, valija, mochila, consigna, pertenencias
topic: locker, taquilla, casillero
topic: porter, botones, maletero
topic: concierge, conserje, conserjería
topic: wake up, despertador, despertar
topic: lost, perdido, perder, pierdo, perdí, pérdida, extravío, olvidado, olvidé, objetos perdidos, me dejé,
  extraviado, olvidar, olvido, abandonados
topic: package, paquete, paquetería, correspondencia
topic: meeting, reunión, conferencia, evento, banquete
topic: wedding, boda, casamiento
topic: business center, imprimir, impresora, centro de negocios
topic: shop, tienda, supermercado
topic: doctor, médico, farmacia, hospital, primeros auxilios
topic: emergency, emergencia, urgencia, evacuación, punto de encuentro, salida de emergencia
topic: security, seguridad, vigilante
topic: newspaper, periódico, prensa
topic: pool, piscina, alberca, pileta, nadar, gorro de baño
topic: gym, gimnasio, entrenar, pesas
topic: yoga, clase de yoga
topic: spa, masaje, balneario, tratamiento facial
topic: sauna, baño turco, baño de vapor
topic: hot tub, hidromasaje, jacuzzi
topic: salon, peluquería, manicura
topic: beach, playa
topic: golf, campo de golf
topic: tennis, tenis, pádel
topic: ski, esquí, esquís, esquíes, guardaesquís
topic: garden, jardín
topic: casino, apuestas
topic: attraction, excursión, monumento, qué ver
topic: museum, museo
topic: theatre, teatro, cine, concierto, discoteca
topic: ticket, boleto, billete
detail: deadline, plazo, antelación, anticipación, preaviso, hasta cuándo, última hora, cuánto tiempo
detail: by the hotel, por el hotel, parte del hotel, por el establecimiento, hotel cancela
detail: by the guest, por el cliente, parte del cliente, por el huésped, mi culpa
detail: in writing, por escrito
detail: prohibited, prohibido, prohíbe, prohibición
detail: consent, consentimiento, autorización, permiso
detail: percent, por ciento, porcentaje
topic: contract, contrato, contratación, vinculante, confirmación
topic: terms and conditions, condiciones generales, términos y condiciones, reglamento, régimen interior,
  letra pequeña
topic: prepayment, anticipo, prepago, pago anticipado, por adelantado, paga y señal, arras, seña, pago a cuenta,
  adelanto, pagar antes
topic: late payment, impago, mora, intereses, falta de pago, retraso en el pago, pagar tarde, deuda
topic: price change, subida de precio, cambio de precio, subir el precio, aumento de precio, revisión de precios,
  más caro
topic: offset, derecho de retención, compensación de créditos
topic: tourist tax, tasa turística, impuesto turístico, ecotasa, impuesto de hospedaje
topic: registration, registro de viajeros, parte de entrada, ficha de registro, registrarse
topic: early departure, salida anticipada, irme antes, irnos antes, marcharme antes, acortar, me voy antes,
  nos vamos antes, salir antes, noches no disfrutadas, abandono anticipado
topic: overbooking, sobreventa, sobrerreserva, reubicar, reubicación, realojar, alojamiento alternativo, otro hotel
topic: force majeure, fuerza mayor, caso fortuito, huelga, pandemia, desastre natural, huracán, terremoto, guerra,
  inundación, epidemia, confinamiento, catástrofe
topic: sublet, subarrendar, subarriendo, subalquilar, ceder, cesión, reventa, revender
topic: group, grupo, cupo
topic: eviction, desalojo, expulsión, expulsar, echarme, echarnos, rescisión, rescindir, resolución del contrato,
  derecho de admisión, desalojar, echar, me echan, nos echan, abandonar el establecimiento
topic: liability, responsabilidad, responsable, responsabiliza, negligencia, indemnización, propio riesgo, responde,
  exime, indemnizar, hace cargo
topic: damage, daño, dañar, desperfecto, deterioro, rotura, roto, romper, mancha, rompo, destrozo, estropear, rayar,
  ensuciar, vandalismo
topic: defect, defecto, avería, averiado, no funciona, deficiencia, estropeado, reparación, incidencia
topic: theft, robo, robar, hurto, sustracción, ladrón, roban
topic: valuables, objetos de valor, joyas, alhajas, portátil, efectos de valor, valioso
topic: insurance, seguro de viaje, seguro de cancelación, un seguro, póliza, aseguradora
topic: illness, enfermedad, enfermo, contagioso, cuarentena, fiebre
topic: accident, accidente, lesión, herido
topic: death, fallecimiento, muerte, fallece
topic: data protection, protección de datos, datos, privacidad, rgpd, publicidad, lopd, responsable del tratamiento
topic: governing law, ley aplicable, legislación, jurisdicción, tribunal, juzgado, fuero, demandar, ley española,
  abogado, juicio
topic: dispute, litigio, controversia, disputa, conflicto, arbitraje, mediación
topic: limitation period, prescripción, prescribe, caducidad
topic: severability, nulidad, nulo, inválido
topic: weapon, arma, arma de fuego, cuchillo, pistola, explosivo
topic: fire, incendio, fuego, vela, detector de humo, incienso, extintor, inflamable, bomberos, alarma, pirotecnia
topic: outside food, comida de fuera, propia comida, propia bebida, propio vino, introducir alimentos, descorche,
  comida a domicilio, pedir comida
topic: waste, basura, residuos, reciclar, papelera
topic: photography, foto, fotografía, filmar, grabar, dron
topic: cctv, videovigilancia, cámara
topic: linen, sábanas, ropa de cama, lencería
topic: sun lounger, tumbona, hamaca, reposera, camastro, sombrilla
topic: battery, batería, bicicleta eléctrica, bici eléctrica, patinete
topic: appliance, aparato eléctrico, electrodoméstico
topic: conduct, comportamiento, conducta, convivencia, acoso, borracho, embriaguez, insulto, agresivo, violencia,
  ebrio
topic: room entry, entrar en mi habitación, entrar a mi habitación, no molestar
topic: minimum stay, estancia mínima, solo una noche, una sola noche, mínimo de noches
topic: company billing, mi empresa, viaje de negocios
topic: day use, uso diurno, unas horas
topic: travel agent, agencia de viajes, turoperador, touroperador, intermediario
topic: furniture, mobiliario, mueble, enseres
topic: window, ventana
topic: curfew, puerta principal, volver tarde, portero de noche, toque de queda
topic: late arrival, llegada tardía, llegar tarde, llego tarde, reserva garantizada
topic: room allocation, habitación concreta, habitación específica, cambiar de habitación, cambio de habitación,
  otra habitación
topic: commercial use, actividad comercial, venta ambulante, folleto, fines comerciales
topic: copyright, propiedad intelectual, derechos de autor
topic: energy, energía, electricidad, sostenibilidad, medio ambiente
topic: pest, chinche, insecto, cucaracha, plaga, mosquito
topic: renovation, obras, reforma, mantenimiento
topic: ball game, pelota, balón, fútbol, monopatín
detail: common area, zonas comunes, áreas comunes, pasillo, vestíbulo
topic: wristband, pulsera, brazalete
topic: fraud, fraude, fraudulento, datos falsos, nombre falso
`;
