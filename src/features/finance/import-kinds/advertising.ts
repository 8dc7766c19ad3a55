// What advertising platforms export. docs/reference/import-formats.md lists the layouts.
import { amount, date, freeText, month, signedAmount } from "../../../engine/importing/cells.ts";
import type { InputRow } from "../../../engine/importing/kind.ts";
import { type Layout, titles } from "../../../engine/importing/layout.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { adSpend, budgets } from "../schema.ts";
import { defineFeed } from "./feed.ts";
import { AMOUNT, DATE, someOf } from "./languages.ts";

const DAY = titles("Day, Tag, Jour, Día, Giorno, Dia, Dag");
const MONTH = titles("Month, Monat, Mois, Mes, Mese, Maand");
const PERIODS = [...titles("Week, Woche, Semaine, Semana, Settimana, Quarter, Year"), ...MONTH];
const LONGER_THAN_A_DAY = someOf(PERIODS.join(", "));
const CAMPAIGN = titles("Campaign, Kampagne, Campagne, Campaña, Campagna, Campanha");
const CAMPAIGN_NAME = titles(
  "Campaign name, Kampagnenname, Name der Kampagne, Nom de la campagne, Nombre de la campaña, Nome della campagna, Nome campagna, Nome da campanha, Campagnenaam",
);
const COST = titles("Cost, Kosten, Coût, Coste, Costo, Custo");
const REPORTING_STARTS = titles(
  "Reporting starts, Berichtsstart, Berichtsbeginn, Début des rapports, Inicio del informe, Inizio dei report, Início dos relatórios, Start rapportage",
);
const REPORTING_ENDS = titles(
  "Reporting ends, Berichtsende, Fin des rapports, Fin del informe, Fine dei report, Término dos relatórios, Fim dos relatórios, Einde rapportage",
);
const CHANNEL = titles(
  "Platform, Source, Kanal, Plattform, Canal, Plateforme, Plataforma, Canale, Piattaforma, Kanaal",
);

/** What a report may divide a campaign's day by. */
const BREAKDOWNS = {
  ad_group: titles(
    "Ad group ID, Ad set ID, Ad group, Ad group name, Ad set name, Ad set, Asset group, Anzeigengruppe, Name der Anzeigengruppe, Groupe d'annonces, Nom de l'ensemble de publicités, Grupo de anuncios, Nombre del conjunto de anuncios, Gruppo di annunci, Nome del gruppo di inserzioni, Nome do conjunto de anúncios, Advertentiegroep, Naam advertentieset",
  ),
  ad: titles("Ad ID, Ad name"),
  keyword: titles("Search keyword, Search term"),
  match_type: titles("Search keyword match type"),
  device: titles("Impression device, Device platform, Gerät, Appareil, Dispositivo, Apparaat"),
  network: titles("Network (with search partners), Placement"),
  age: [],
  gender: [],
  region: titles("Country, Location, City"),
  hour: titles("Hour of the day, Hour of day"),
  breakdown: titles("Campaign ID"),
};

/** A campaign that has since been deleted still cost its money. */
const STATUSES = titles(
  "Status, Campaign status, Ad group status, Delivery status, Campaign delivery, Ad set delivery, Ad delivery",
);

const googleAds: Layout = {
  name: "Google Ads",
  signature: [
    [...DAY, ...PERIODS],
    CAMPAIGN,
    titles(
      "Currency code, Währungscode, Code de la devise, Código de moneda, Codice valuta, Código da moeda, Valutacode",
    ),
    COST,
  ],
  columns: { date: DAY },
  ignores: STATUSES,
  implied: { channel: "Google Ads", cost: "0" },
  // A report by day has a total for each day too.
  skip: [{ column: "campaign", when: /^(--|(total|totale|totaal|gesamt)\s?:.*)$/i, cause: "total row" }],
};

const metaAds: Layout = {
  name: "Meta Ads",
  signature: [REPORTING_STARTS, CAMPAIGN_NAME],
  columns: {},
  ignores: STATUSES,
  implied: { channel: "Meta Ads", cost: "0" },
  skip: [{ column: "campaign", when: /^$/, cause: "total row" }],
};

export const adSpendKind = defineFeed({
  name: "ad_spend",
  table: adSpend,
  columns: {
    date: { type: date, required: true },
    channel: { type: freeText(200), required: true },
    campaign: { type: freeText(255), required: true },
    cost: { type: signedAmount, required: true },
  },
  mainAmount: "cost",
  layouts: [googleAds, metaAds],
  handMade: {
    columns: {
      date: [...DAY, ...DATE],
      channel: CHANNEL,
      campaign: [...CAMPAIGN_NAME, ...CAMPAIGN],
      cost: [
        ...titles(
          "Spend, Amount spent, Amount, Ausgegebener Betrag, Montant dépensé, Importe gastado, Importo speso, Valor usado, Montante gasto, Besteed bedrag",
        ),
        ...COST,
        ...AMOUNT,
      ],
      first_day: [...REPORTING_STARTS, ...titles("Start date, Date start, Period start, From"), ...PERIODS],
      last_day: [
        ...REPORTING_ENDS,
        ...titles(
          "End date, Date stop, Date end, Period end, To, Bis, Enddatum, Date de fin, Fecha de fin, Data di fine, Data de fim, Einddatum",
        ),
      ],
      ...BREAKDOWNS,
    },
  },
  inputs: {
    first_day: { type: date, standsFor: "date" },
    last_day: { type: date },
    ...Object.fromEntries(Object.keys(BREAKDOWNS).map((name) => [name, { type: freeText(2000) }])),
  },
  summedOver: Object.keys(BREAKDOWNS),

  combine(row) {
    const start = row.text("date") || row.title("date") ? "date" : "first_day";
    if (!coversOneDay(row, start)) {
      throw invalid`date: this row covers more than one day; export the report broken down by day`;
    }
    return { date: row.day(start) };
  },
});

function coversOneDay(row: InputRow, start: "date" | "first_day"): boolean {
  if (LONGER_THAN_A_DAY.test(row.title(start))) return false;
  // Beside a day of its own, a start and an end are the report's or the campaign's.
  const hasOwnDay = start === "date" && (DAY.includes(row.title(start)) || row.title("first_day") !== "");
  return hasOwnDay || (row.day("last_day") ?? row.day(start)) === row.day(start);
}

export const budgetsKind = defineFeed({
  name: "budgets",
  table: budgets,
  columns: {
    month: { type: month, required: true },
    channel: { type: freeText(200), required: true },
    amount: { type: amount, required: true },
  },
  mainAmount: "amount",
  handMade: {
    columns: {
      month: ["Period", ...MONTH],
      channel: CHANNEL,
      amount: [...titles("Budget, Monthly budget, Presupuesto, Orçamento"), ...AMOUNT],
    },
  },
});
