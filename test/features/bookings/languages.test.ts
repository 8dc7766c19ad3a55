import { describe, expect, test } from "vitest";
import { bookingsKind } from "../../../src/features/bookings/import-kind.ts";
import { readLines } from "../../support/read-file.ts";

const STAY = "2027-02-20;2027-02-22";
const IDA = { guest_name: "Ida Berg", check_in: "2027-02-20", check_out: "2027-02-22" };
const read = (...lines) => readLines(bookingsKind, lines);
const withStatuses = (words) =>
  read("Id;Guest;From;To;Status", ...words.map((word, n) => `${n};Ida;${STAY};${word}`));

describe("six languages", () => {
  test.each([
    "Booking no;First name;Surname;Arrival;Departure;Room;Status;Total",
    "Buchungs-Nr.;Vorname;Name;Anreise;Abreise;Zimmernummer;Buchungsstatus;Gesamtpreis",
    "N° de réservation;Prénom;Nom;Arrivée;Départ;Chambre;État;Montant TTC",
    "Localizador;Nombre;Apellidos;Llegada;Salida;Habitación;Estado;Importe (€)",
    "Nº da reserva;Nome;Apelido;Chegada;Saída;Quarto;Situação;Valor total",
    "N. PRENOTAZIONE;NOME;COGNOME;ARRIVO;PARTENZA;CAMERA;STATO;TOTALE",
  ])("a list headed %s", async (header) => {
    expect(await read(header, `7;Ida;Berg;${STAY};12.0;cancelled;1.300,50`)).toMatchObject({
      ignored_columns: [],
      records: [{ ...IDA, booking_id: "7", room: "12", status: "cancelled", total: "1300.50" }],
    });
  });

  test.each([
    ["pending", "Awaiting guest ID|Unbestätigt|En attente de paiement|No confirmada|Pendente|Da confermare"],
    ["confirmed", "Trip change declined|BESTATIGT|Arrivée demain|Confirmada|Chega hoje|Confermata"],
    ["in_house", "Currently hosting|Im Haus|Arrivé|Alojado|Check-in efetuado|In casa"],
    ["checked_out", "Past guest|Früherer Gast|Ancien voyageur|Huésped anterior|Concluída|Partito"],
    [
      "cancelled",
      "Expired|Vom Gast storniert|Annulée par vous|Anulada|Cancelada pelo hóspede|Cancellata dall’ospite",
    ],
    ["no_show", "No-show|Nicht angereist|Non présenté|No se presentó|Não compareceu|Mancato arrivo"],
  ])("the words for %s", async (status, list) => {
    const words = list.split("|");
    expect((await withStatuses(words)).records).toMatchObject(words.map(() => ({ status })));
  });

  test("a word that only resembles a status is rejected", async () => {
    const words = ["Cancellation requested", "Nicht storniert", "Annulation demandée", "Not cancelled"];
    expect((await withStatuses(words)).rejected).toHaveLength(words.length);
  });
});

describe("booking sites", () => {
  test.each([
    "Bestätigungscode;Status;Name des Gastes;Startdatum;Enddatum;Inserat;Einkünfte",
    "Code de confirmation;Statut;Nom du voyageur;Date de début;Date de fin;Annonce;Revenus",
    "Código de confirmación;Estado;Nombre del huésped;Fecha de inicio;Fecha de finalización;Anuncio;Ingresos",
    "Código de confirmação;Status;Nome do hóspede;Data de início;Data de término;Anúncio;Ganhos",
    "Codice di conferma;Stato;Nome dell’ospite;Data di inizio;Data di fine;Annuncio;Guadagni",
  ])("Airbnb headed %s", async (header) => {
    expect(await read(header, `HM1;Canceled;Ida Berg;${STAY};Attic;90,50 €`)).toMatchObject({
      layout: "Airbnb",
      records: [{ ...IDA, status: "cancelled", room_type: "Attic", total: "90.50" }],
    });
  });

  test.each([
    "Date;Type;Confirmation Code;Start Date;Nights;Guest;Listing;Amount;Paid Out",
    "Datum;Typ;Bestätigungscode;Startdatum;Nächte;Gast;Inserat;Betrag;Ausgezahlt",
  ])("Airbnb's earnings report headed %s is refused by name", async (header) => {
    const row = "2027-02-21;Reservation;HM1;2027-02-20;2;Ida;Attic;90;";
    await expect(read(header, row)).rejects.toThrow(/earnings report.*reservations export/);
  });

  test.each([
    "Booking Number;Booked by;Guest name(s);Check-in;Check-out;Status;Rooms;Price",
    "Buchungsnummer;Gebucht von;Gästename(n);Anreise;Abreise;Status;Zimmer;Preis",
    "Numéro de réservation;Réservé par;Nom du client;Arrivée;Départ;Statut;Hébergements;Tarif",
  ])("Booking.com headed %s", async (header) => {
    const { records } = await read(
      header,
      `4 100 001;Ida Berg;;${STAY};ok;2;88.1249 EUR`,
      `4100002.0;Al Roy;Ida Berg;${STAY};no_show;1;1.0050 EUR`,
    );
    expect(records).toMatchObject([
      { ...IDA, booking_id: "4100001", status: "confirmed", total: "88.12" },
      { ...IDA, booking_id: "4100002", status: "no_show", total: "1.01" },
    ]);
    expect(records[0]).not.toHaveProperty("room");
  });

  test("another file's price is never rounded", async () => {
    const { rejected } = await read("Booking number;Guest;From;To;Total", `1;Ida;${STAY};88.1249`);
    expect(rejected).toMatchObject([{ reason: expect.stringContaining("total") }]);
  });

  test("Guesty: the payout is the total, and an enquiry is no booking", async () => {
    const report = await read(
      "CONFIRMATION CODE;GUEST;CHECK-IN;CHECK-OUT;STATUS;LISTING'S NICKNAME;TOTAL PAID;TOTAL PAYOUT",
      `G1;Ida Berg;${STAY};awaiting_payment;Attic;0;210.5`,
      `;Al Roy;${STAY};inquiry;Attic;0;99`,
    );
    expect(report).toMatchObject({
      layout: "Guesty",
      warnings: [],
      skipped: { enquiry: 1 },
      records: [{ ...IDA, status: "pending", total: "210.50" }],
    });
  });
});
