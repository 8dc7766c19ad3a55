import { toMinor } from "../../kernel/amounts.ts";

/**
 * Roughly what a US dollar buys of each ISO 4217 currency, in round figures. It sizes a new hotel's defaults and
 * converts no money. A hotel keeps the figure that it was added with. Metals and test codes stand at 1.
 */
const PER_DOLLAR: readonly (readonly [amount: number, currencies: string])[] = [
  [0.02, "CLF UYW"],
  [0.3, "KWD"],
  [0.4, "BHD OMR"],
  [0.7, "JOD"],
  [
    1,
    "BMD BSD CHE CHF CHW CUC EUR FKP GBP GIP KYD PAB SHP USD USN XDR XAG XAU XBA XBB XBC XBD XPD XPT XSU XTS XUA XXX",
  ],
  [1.5, "AUD AZN BAM BGN BND CAD NZD SGD"],
  [2, "ANG AWG BBD BOV BZD FJD MXV TOP"],
  [3, "BYN GEL ILS TND WST XCD"],
  [4, "AED MYR PEN PGK PLN QAR RON SAR TMT"],
  [5, "BRL LYD"],
  [6, "DKK UYI"],
  [7, "BOB CNY TTD"],
  [8, "GTQ HKD MOP SBD"],
  [10, "COU GHS MAD NOK SEK SVC TJS"],
  [15, "BWP ERN MVR SCR"],
  [20, "CZK LSL MDL MXN NAD SLE STN SZL ZAR"],
  [25, "CUP HNL ZMW ZWG"],
  [30, "THB TWD"],
  [40, "MRU NIO SRD TRY UAH UYU"],
  [50, "EGP MKD MUR"],
  [60, "DOP MZN PHP"],
  [70, "AFN GMD"],
  [80, "ALL RUB"],
  [100, "BTN CVE INR KGS RSD XPF"],
  [120, "BDT DZD HTG ISK KES VUV"],
  [150, "ETB JMD JPY NPR"],
  [200, "DJF GYD LRD"],
  [250, "YER"],
  [300, "HUF LKR PKR VED VES"],
  [400, "AMD KMF"],
  [500, "CRC KZT"],
  [600, "SDG SOS XAF XOF"],
  [1000, "AOA CLP KPW"],
  [1500, "ARS IQD KRW MWK NGN RWF"],
  [2500, "CDF MMK TZS"],
  [3000, "BIF"],
  [4000, "COP KHR MGA MNT UGX"],
  [5000, "SSP"],
  [7000, "PYG"],
  [9000, "GNF"],
  [12_000, "SYP UZS"],
  [15_000, "IDR"],
  [20_000, "LAK"],
  [25_000, "VND"],
  [90_000, "LBP"],
  [500_000, "IRR"],
];

export function dollarMinorIn(currency: string): number {
  const [amount] = PER_DOLLAR.find(([, currencies]) => currencies.includes(currency)) ?? [];
  if (amount === undefined) throw new Error(`${currency} has no dollar value.`);
  return toMinor(amount, currency);
}
