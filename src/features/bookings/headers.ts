// The headers of reservation lists in English, German, French, Spanish, Portuguese and Italian, the surest first.
// Case, accents, spaces and punctuation never matter.
import { type HandMade, type Source, titles } from "../../engine/importing/layout.ts";

export const CONFIRMATION_CODE = titles(
  "Confirmation code, Bestätigungscode, Code de confirmation, Código de confirmación, Código de confirmação, Codice di conferma",
);

export const RESERVATION_NUMBER = [
  ...titles("Reservation number, Booking number, Buchungsnummer, Reservierungsnummer, Numéro de réservation"),
  ...titles("Número de reserva, Número de la reserva, Número da reserva, Numero di prenotazione"),
  ...titles("Numero prenotazione, N° de réservation, N° di prenotazione, Nº de reserva, Nº da reserva"),
];

function fullNames(firstNames: string, lastNames: string): Source[] {
  return titles(firstNames).flatMap((first) => titles(lastNames).map((last) => ({ joined: [first, last] })));
}

export const BOOKING_HEADERS: HandMade["columns"] = {
  booking_id: [
    ...titles("Booking number, Booking no, Booking reference, Booking ref, Booking code, Reservation id"),
    ...titles("Reservation number, Reservation no, Res no, Res id, Confirmation number, Confirmation no"),
    ...titles("Confirmation code, Conf no, Confirmation, Booking, Reservation, Buchungsnummer, Id"),
    ...RESERVATION_NUMBER,
    ...CONFIRMATION_CODE,
    ...titles("Book number, Reservation code"),
    ...titles(
      "Res.-Nr., Reservierungs-Nr., Buchungs-Nr., Buchungscode, Bestätigungsnummer, Reservierung, Buchung",
    ),
    ...titles(
      "N° réservation, No de réservation, No réservation, Numéro réservation, N° résa, N° de dossier",
    ),
    ...titles("Référence de réservation, Numéro de confirmation"),
    ...titles(
      "Nº reserva, N° reserva, N° de reserva, N° da reserva, Núm. reserva, Número reserva, ID reserva",
    ),
    ...titles("ID de reserva, ID da reserva, Código de reserva, Código da reserva, Localizador, Reserva"),
    ...titles("N. prenotazione, Nr. prenotazione, Codice prenotazione, ID prenotazione, Prenotazione"),
  ],
  guest_name: [
    ...titles("Guest, Full name, Guest full name, Customer name, Guest's name"),
    ...titles("Gastname, Name des Gastes, Name des Gasts, Nom du voyageur, Nom du client, Nom complet"),
    ...titles(
      "Nombre del huésped, Nombre del viajero, Nombre de la persona, Nombre del cliente, Nombre completo",
    ),
    ...titles("Nombre y apellidos, Nome do hóspede, Nome do cliente, Nome completo"),
    ...titles("Nome dell'ospite, Nome ospite, Nome cliente, Nome e cognome, Cognome e nome, Nominativo"),
    ...fullNames("First name", "Last name, Surname"),
    ...fullNames("Guest first name", "Guest last name"),
    ...fullNames("Name", "Surname"),
    ...fullNames("Vorname", "Nachname, Familienname, Name"),
    ...fullNames("Prénom", "Nom, Nom de famille"),
    ...fullNames("Nombre", "Apellidos, Apellido"),
    ...fullNames("Nome", "Apelido, Sobrenome, Cognome"),
    ...titles("Name, Customer, Client, Gast, Last name, Surname, Kunde, Nachname, Voyageur, Nom"),
    ...titles("Huésped, Hóspede, Ospite, Cliente, Nombre, Nome, Apellidos, Apelido, Sobrenome, Cognome"),
  ],
  check_in: [
    ...titles("Check in date, Arrival date, Date of arrival, Start date, Arrive, Date in, From"),
    ...titles("Anreise, Anreisedatum, Anreisetag, Ankunft, Startdatum, Von"),
    ...titles("Arrivée, Date d'arrivée, Date arrivée, Date de début, Du"),
    ...titles("Llegada, Fecha de llegada, Fecha llegada, Fecha de entrada, Fecha entrada, Fecha de inicio"),
    ...titles("Chegada, Data de chegada, Data de entrada, Data de check-in, Data de início, Entrada, Desde"),
    ...titles("Arrivo, Data di arrivo, Data arrivo, Data di check-in, Data di inizio, Data d'inizio, Dal"),
  ],
  check_out: [
    ...titles("Check out date, Departure date, Date of departure, End date, Depart, Date out, To"),
    ...titles("Abreise, Abreisedatum, Abreisetag, Enddatum, Bis"),
    ...titles("Date de départ, Date départ, Date de fin, Au"),
    ...titles("Salida, Fecha de salida, Fecha salida, Fecha de finalización, Fecha de fin, Hasta"),
    ...titles(
      "Saída, Partida, Data de saída, Data de partida, Data de check-out, Data de término, Data de fim",
    ),
    ...titles("Partenza, Data di partenza, Data partenza, Data di check-out, Data di fine, Al"),
  ],
  nights: [
    ...titles("Nights, Number of nights, No of nights, # of nights, Length of stay, LoS, Duration (nights)"),
    ...titles("Nächte, Anzahl der Nächte, Anzahl Nächte, Nuits, Nombre de nuits, # des nuits, # de nuits"),
    ...titles("Noches, Número de noches, Nº de noches, # de noches, Noites, Número de noites, Nº de noites"),
    ...titles("# de noites, Notti, Numero di notti, N. di notti, # di notti"),
  ],
  property: titles("Property id, Hotel id"),
  guest_email: [
    ...titles("Email address, Guest email address, Guest's email, E-Mail-Adresse, Adresse e-mail, Courriel"),
    ...titles("Correo electrónico, Correo, Endereço de e-mail, Indirizzo e-mail"),
  ],
  phone: [
    ...titles("Phone number, Phone no, Guest phone, Guest's phone, Telephone number, Tel, Mobile"),
    ...titles("Telefon, Telefonnummer, Numéro de téléphone, Teléfono, Número de teléfono"),
    ...titles("Telefone, Número de telefone, Telemóvel, Celular, Numero di telefono, Cellulare"),
  ],
  room_type: [
    ...titles("Room category, Unit type, Zimmertyp, Zimmerkategorie, Type de chambre, Type d'hébergement"),
    ...titles("Tipo de habitación, Tipo de unidad, Tipo de quarto, Tipo de unidade"),
    ...titles("Tipo di camera, Tipo camera, Tipologia camera, Tipo di unità"),
  ],
  room: [
    ...titles(
      "Room no, Zimmernummer, Zimmer-Nr., Zimmer, Numéro de chambre, N° de chambre, N° chambre, Chambre",
    ),
    ...titles("Número de habitación, Nº de habitación, Nº habitación, Habitación"),
    ...titles("Número do quarto, Nº do quarto, Quarto, Numero camera, N. camera, Camera, Stanza"),
  ],
  adults: [
    ...titles(
      "Number of adults, No of adults, # of adults, Erwachsene, Anzahl der Erwachsenen, Anzahl Erwachsene",
    ),
    ...titles(
      "Adultes, Nombre d'adultes, # des adultes, Adultos, Número de adultos, Nº de adultos, # de adultos",
    ),
    ...titles("Adulti, Numero di adulti, N. di adulti, # di adulti"),
  ],
  children: [
    ...titles(
      "Number of children, No of children, # of children, Kids, Kinder, Anzahl der Kinder, Anzahl Kinder",
    ),
    ...titles("Enfants, Nombre d'enfants, # des enfants, Niños, Número de niños, Nº de niños, # de niños"),
    ...titles("Crianças, Número de crianças, Nº de crianças, # de crianças"),
    ...titles("Bambini, Numero di bambini, N. di bambini, # di bambini"),
  ],
  status: [
    ...titles("Booking status, Reservation status, Res status, Buchungsstatus, Reservierungsstatus"),
    ...titles("Statut de la réservation, Statut de réservation, État de la réservation"),
    ...titles(
      "Estado de la reserva, Estado de reserva, Estado reserva, Estado da reserva, Status da reserva",
    ),
    ...titles("Stato della prenotazione, Stato prenotazione, Statut, Estatus, Situação, État, Estado, Stato"),
  ],
  rate: [
    ...titles("Nightly rate, Rate per night, Price per night, Daily rate, Room rate, ADR"),
    ...titles(
      "Preis pro Nacht, Prix par nuit, Precio por noche, Preço por noite, Prezzo per notte, Prezzo a notte",
    ),
  ],
  total: [
    ...titles("Grand total, Total amount, Total price, Total cost, Booking total, Amount"),
    ...titles("Gesamtbetrag, Gesamtpreis, Gesamtsumme, Gesamt, Summe, Betrag"),
    ...titles("Montant total, Prix total, Total TTC, Montant TTC, Montant"),
    ...titles("Importe total, Precio total, Monto total, Importe, Valor total, Preço total, Montante, Valor"),
    ...titles("Totale, Importo totale, Prezzo totale, Importo"),
  ],
  currency: titles("Currency code, Währung, Devise, Moneda, Divisa, Moeda, Valuta"),
  reference: titles("External reference"),
  notes: [
    ...titles(
      "Note, Remarks, Comments, Comment, Special requests, Bemerkungen, Bemerkung, Anmerkungen, Notizen",
    ),
    ...titles(
      "Remarques, Commentaires, Observaciones, Comentarios, Notas, Observações, Osservazioni, Commenti",
    ),
  ],
  rate_plan: titles(
    "Rate name, Rate plan name, Ratenplan, Plan tarifaire, Plan de tarifas, Plano tarifário, Piano tariffario",
  ),
  arrival_time: [
    ...titles("Estimated arrival time, Estimated time of arrival, Expected arrival time"),
    ...titles(
      "Ankunftszeit, Heure d'arrivée, Hora de llegada, Hora de chegada, Ora di arrivo, Orario di arrivo",
    ),
  ],
  balance: [
    ...titles("Outstanding balance, Amount due, Balance outstanding"),
    ...titles("Offener Betrag, Reste à payer, Solde, Saldo pendiente, Saldo"),
  ],
};
