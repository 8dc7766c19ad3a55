// How guests and hotels put things, in Portuguese. Each topic and detail starts with its key in english.ts.

export const PORTUGUESE_WORDS = `
# Politeness, filler and words true of every question to a hotel
ignore: olá, oi, bom dia, boa tarde, obrigado, obrigada, por favor, pergunta, saber, quero, queria, gostaria, posso,
  pode, podem, podemos, devo, preciso, fazer, acontece, hotel, hóspede, cliente, estabelecimento, alojamento,
  hospedagem, pousada, estadia, estada, permitido, possível, trazer, levar, disponível, oferecer, usar, utilizar, pra,
  pro, vc, vcs, tá, dá, aí, rola, gente

detail: fee, preço, custo, custa, quanto, taxa, tarifa, pagar, cobrar, suplemento, encargo, grátis, gratuito,
  incluído, incluso, multa, penalização, valor, cobrado, cobram, cortesia
detail: extra, adicional, adicionais
detail: time, hora, horário, quando, abre, aberto, fecha
detail: late, mais tarde, tardio, meia noite
detail: early, cedo
detail: reserve, reserva, reservar
detail: where, onde, zona, área, exterior
detail: type, tipo, opção, opções
detail: daily, diariamente, todos os dias, frequência
detail: limit, limite, máximo
detail: room, quarto, apartamento, suíte
detail: require, obrigatório, necessário, exigir
detail: accept, aceitar, aceite
detail: access, acesso, aceder, acessar
detail: serve, servir, servido
detail: storage, guardar, armazenar
detail: arrive, entrada, chegada, chegar
detail: depart, saída, partida, sair, ir embora
detail: space, vaga, lugar, espaço
detail: near, perto, próximo, longe, distância
detail: staff, funcionário, empregado, equipe
detail: assist, ajuda, assistência
detail: drive, conduzir, dirigir
detail: center, centro
detail: day, dia, noite, manhã, amanhã, hoje
topic: check in, hora de entrada, horário de entrada, hora de chegada, quarto pronto, dia de chegada, dia da chegada,
  entrar no quarto, ocupar o quarto, entrega do quarto, início da diária
topic: check out, hora de saída, horário de saída, saída tardia, desocupar, deixar o quarto, sair do quarto,
  liberar o quarto, ficar no quarto, dia de saída, dia da saída, sair mais tarde, entregar o quarto, desocupação,
  término da diária
topic: front desk, receção, recepção, rececionista, recepcionista, portaria
topic: age, idade, menor de idade, menores, maior de idade, desacompanhado, sem os pais, adulto
topic: identification, identificação, identidade, passaporte, cartão de cidadão, rg, documento, bilhete de identidade,
  cpf, certidão de nascimento
topic: key, chave, cartão chave, cartão magnético
topic: cancel, cancelar, cancelamento, anular, anulação, desistir, desistência, arrependimento, livre resolução,
  desmarcar, não posso ir, cancelável, direito de arrependimento
topic: refund, reembolso, reembolsável, devolução, devolver, estorno, restituição, dinheiro de volta, ressarcimento,
  reaver
topic: no show, não comparência, não comparecimento, não comparecer, não aparecer, não apareço, não compareça,
  não apresentação
topic: change, alterar, alteração, alterações, mudar, remarcar, adiar
topic: extend, prolongar, prorrogar, estender, mais uma noite
topic: credit card, cartão, cartões, cartão de crédito, débito, pagamento, transferência, cheque, forma de pagamento,
  meio de pagamento, parcelar, boleto
topic: cash, dinheiro, numerário, em espécie
topic: apple pay, pix, mb way, mbway, por aproximação
topic: deposit, caução, depósito, garantia, pré autorização
topic: invoice, fatura, factura, recibo, nota fiscal
topic: tax, imposto, iva
topic: resort fee, taxa de resort
topic: tip, gorjeta, taxa de serviço
topic: discount, desconto, promoção, cupom, cupão
topic: voucher, vale presente, cartão presente, vale oferta
topic: loyalty, fidelidade, fidelização
topic: credit, crédito, compensação
topic: complaint, reclamação, reclamações, reclamar, queixa, livro de reclamações
topic: upgrade, categoria superior
topic: currency exchange, câmbio, trocar dinheiro
topic: atm, multibanco, caixa eletrônico, caixa automático
topic: child, criança, bebé, filho, filha, neto, miúdo, adolescente, família, neta, sobrinho, sobrinha
topic: babysitting, babá, babysitter, creche
topic: kids club, clube infantil, parque infantil, brinquedoteca
topic: pet, animal, animais, animal de estimação, animais de estimação, cão, cães, cadela, cachorro, gato, trela,
  bicho, labrador, cãozinho, cachorrinho, coelho, focinheira, açaime, coleira
topic: service animal, cão guia, cães guia, cão de assistência, cães de assistência
topic: accessible, acessível, acessibilidade, cadeira de rodas, cadeirante, deficiente, mobilidade reduzida
topic: deaf, surdo, auditiva
topic: blind, cego, invisual
topic: elevator, elevador, escadas
topic: visitor, visitante, visitas, convidado, convidar, receber amigos, amigo, amiga, namorado, namorada,
  não hospedadas, não hóspedes, pessoas estranhas, acompanhante, não registadas, não registradas
topic: occupancy, ocupação, lotação, capacidade, pessoa extra, quantas pessoas
topic: language, idioma, língua, falar, inglês, português, espanhol, francês, alemão
topic: parking, estacionamento, estacionar, carro, garagem, veículo, viatura, automóvel, manobrista, moto
topic: ev, carro elétrico, veículo elétrico, posto de carregamento, carregador
topic: shuttle, traslado, transporte, transfere
topic: airport, aeroporto
topic: taxi, motorista, tvde
topic: train, comboio, trem
topic: public transport, transporte público, autocarro, ônibus, metro
topic: car rental, aluguer de carros, aluguel de carros, alugar um carro
topic: bicycle, bicicleta
topic: address, morada, endereço, como chegar
topic: phone number, número de telefone, contacto, contato, e mail
topic: wifi, internet, sem fios, sem fio
topic: extra bed, cama extra, cama adicional, cama suplementar, sofá cama
topic: cot, berço
topic: bed, cama, colchão
topic: pillow, almofada, travesseiro, cobertor, edredom
topic: connecting room, quartos comunicantes, conjugados
topic: air conditioning, ar condicionado, climatização
topic: heating, aquecimento, aquecedor, calefação
topic: tv, televisão, televisor
topic: telephone, telefone
topic: safe, cofre
topic: fridge, frigorífico, geladeira, frigobar
topic: kitchen, cozinha, cozinhar, micro ondas, fogão, fogareiro, confecionar
topic: coffee, café, chá, chaleira, cafeteira
topic: bathroom, casa de banho, banheiro, chuveiro, duche, banheira, vaso sanitário, sanita
topic: toiletries, champô, xampu, sabonete, produtos de higiene
topic: towel, toalha
topic: bathrobe, roupão, chinelos
topic: hairdryer, secador de cabelo
topic: balcony, varanda, sacada, terraço
topic: view, vista
topic: adapter, adaptador, tomada elétrica, voltagem, volts, tomada
topic: smoking, fumar, fumador, fumante, tabaco, cigarro, cinzeiro, narguilé, charuto, tabagismo
topic: cannabis, droga, maconha, canábis, estupefacientes, entorpecentes
topic: noise, barulho, ruído, silêncio, sossego, descanso, música, som alto, vizinhos, barulhento, perturbar, gritar,
  incomodar
topic: party, festa, comemorar, despedida de solteiro
topic: breakfast, pequeno almoço, café da manhã, desjejum, refeição matinal
topic: restaurant, restaurante, jantar, almoço, refeição, refeições, comida, comer, meia pensão, pensão completa,
  tudo incluído
topic: bar, bebida, álcool, cerveja, vinho
topic: room service, serviço de quarto
topic: vegetarian, vegetariano, vegano, sem glúten, celíaco, lactose, dieta
topic: allergy, alergia, alérgico, alergénio
topic: vending, máquina de venda
topic: ice, gelo
topic: barbecue, churrasco, churrasqueira, grelhador
topic: dress code, traje, vestuário, fato de banho, descalço, sem camisa
topic: housekeeping, limpeza, limpar, arrumação, camareira, faxina
topic: laundry, lavandaria, lavanderia, lavar, roupa
topic: dry cleaning, limpeza a seco, lavagem a seco
topic: iron, ferro, engomar, passar roupa
topic: luggage, bagagem, bagagens, mala, mochila, pertences
topic: locker, cacifo, guarda volumes
topic: porter, bagageiro, mensageiro
topic: concierge, conciergerie
topic: wake up, despertar, despertador
topic: lost, perdido, perder, perdi, perda, extravio, esquecido, esqueci, perdidos e achados, achados e perdidos,
  esquecer, deixados, abandonados
topic: package, encomenda, correio, correspondência
topic: meeting, reunião, reuniões, conferência, evento
topic: wedding, casamento
topic: business center, imprimir, impressora, centro de negócios
topic: shop, loja, supermercado
topic: doctor, médico, farmácia, hospital, primeiros socorros
topic: emergency, emergência, urgência, evacuação, ponto de encontro, saída de emergência
topic: security, segurança, vigilante
topic: newspaper, jornal, jornais
topic: pool, piscina, nadar, touca, mergulhar
topic: gym, ginásio, academia, treinar, musculação
topic: yoga, ioga
topic: spa, massagem, massagens, bem estar
topic: sauna, banho turco, banho de vapor
topic: hot tub, hidromassagem, jacuzzi, ofurô
topic: salon, cabeleireiro, salão de beleza
topic: beach, praia
topic: golf, golfe
topic: tennis, ténis
topic: ski, esqui, esquis
topic: garden, jardim, jardins
topic: casino, cassino, jogos de azar
topic: attraction, passeio, excursão, pontos turísticos
topic: museum, museu
topic: theatre, teatro, cinema, concerto, discoteca
topic: ticket, bilhete, ingresso
detail: deadline, prazo, antecedência, aviso prévio, até quando, última hora, quanto tempo
detail: by the hotel, pelo hotel, parte do hotel, pelo estabelecimento, hotel cancelar
detail: by the guest, pelo cliente, pelo hóspede, parte do cliente, minha culpa
detail: in writing, por escrito
detail: prohibited, proibido, proibição, vedado, interdito
detail: consent, consentimento, autorização, permissão
detail: percent, por cento, percentagem, porcentagem
topic: contract, contrato, vinculativo, confirmação
topic: terms and conditions, termos e condições, condições gerais, regulamento, regras da casa
topic: prepayment, pré pagamento, pagamento antecipado, adiantamento, adiantado, sinal, arras, pagar antes,
  pagar antecipado
topic: late payment, mora, juros, falta de pagamento, atraso no pagamento, inadimplência, pagar atrasado, dívida
topic: price change, alteração de preços, aumento de preço, aumentar o preço, reajuste, mais caro
topic: offset, direito de retenção, penhor
topic: tourist tax, taxa turística, taxa de turismo, taxa municipal, taxa de dormida
topic: registration, boletim de alojamento, ficha de registro, registo, cadastro, fnrh
topic: early departure, saída antecipada, partida antecipada, sair mais cedo, embora mais cedo, sair antes, encurtar,
  embora antes, noites não utilizadas, interromper, antecipar a saída
topic: overbooking, sobrelotação, realojar, realojamento, realocação, reacomodação, alojamento alternativo,
  outro hotel
topic: force majeure, força maior, caso fortuito, greve, pandemia, catástrofe, tempestade, guerra, inundação,
  enchente, epidemia, terramoto, calamidade
topic: sublet, subarrendar, sublocar, sublocação, subalugar, ceder, cedência, revenda
topic: group, grupo
topic: eviction, expulsão, expulsar, despejo, rescisão, rescindir, resolução do contrato, direito de admissão,
  expulso, mandar embora, recusar o acesso, convidado a sair, retirar se
topic: liability, responsabilidade, responsável, responsabiliza, negligência, indemnização, indenização,
  conta e risco, responde, isento, indenizar, indemnizar
topic: damage, dano, danificar, estrago, estragar, quebrar, prejuízo, mancha, quebrei, danificado, deterioração,
  sujar, arranhar, vandalismo, quebra
topic: defect, defeito, avaria, avariado, não funciona, reparação, conserto, anomalia
topic: theft, roubo, roubar, furto, ladrão, assalto, sumir, sumiu, desaparecimento
topic: valuables, objetos de valor, bens de valor, joias, computador, valioso
topic: insurance, seguro de viagem, seguro viagem, um seguro, apólice, seguradora
topic: illness, doença, doente, adoecer, contagioso, quarentena, febre
topic: accident, acidente, lesão, ferimento, machucar
topic: death, morte, falecimento, óbito
topic: data protection, proteção de dados, dados, privacidade, rgpd, lgpd, publicidade, informações pessoais
topic: governing law, lei aplicável, legislação, foro, tribunal, tribunais, jurisdição, comarca, lei portuguesa,
  advogado, processar
topic: dispute, litígio, conflito, disputa, arbitragem, mediação
topic: limitation period, prescrição, prescreve, caducidade
topic: severability, nulidade, nulo, inválido
topic: weapon, arma, arma de fogo, faca, pistola, explosivo
topic: fire, incêndio, fogo, vela, detetor de fumo, detector de fumaça, incenso, extintor, inflamável, bombeiros,
  alarme, fogos de artifício
topic: outside food, comida de fora, própria comida, própria bebida, próprio vinho, taxa de rolha, pedir comida, ifood
topic: waste, lixo, resíduos, reciclagem
topic: photography, foto, fotografia, fotografar, filmar, filmagem
topic: cctv, videovigilância, câmara, câmera, monitoramento
topic: linen, lençol, lençóis, roupa de cama, enxoval
topic: sun lounger, espreguiçadeira, guarda sol, cadeira de praia
topic: battery, bateria, bicicleta elétrica, trotinete, patinete
topic: appliance, aparelho elétrico, eletrodoméstico
topic: conduct, comportamento, conduta, assédio, bêbado, embriaguez, ofensivo, agressivo, violência, embriagado
topic: room entry, entrar no meu quarto, não incomodar, não perturbe
topic: minimum stay, estadia mínima, estada mínima, só uma noite, mínimo de noites, mínimo de diárias
topic: company billing, minha empresa, viagem de negócios
topic: day use, algumas horas, uso diurno
topic: travel agent, agência de viagens, operador turístico, intermediário
topic: furniture, mobiliário, móveis, mobília
topic: window, janela
topic: curfew, porta principal, portão, voltar tarde, porteiro noturno
topic: late arrival, chegada tardia, chegar tarde, chego tarde, reserva garantida
topic: room allocation, quarto específico, mudar de quarto, trocar de quarto, troca de quarto, outro quarto
topic: commercial use, atividade comercial, fins comerciais, panfleto
topic: copyright, propriedade intelectual, direitos de autor, direitos autorais
topic: energy, energia, eletricidade, sustentabilidade, meio ambiente
topic: pest, percevejo, inseto, praga, mosquito
topic: renovation, obras, remodelação, manutenção
topic: ball game, bola, futebol, skate, patins
detail: common area, áreas comuns, zonas comuns, corredor, átrio
topic: wristband, pulseira
topic: fraud, fraude, fraudulento, dados falsos, nome falso
`;
