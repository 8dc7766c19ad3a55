const DIGIT_RUN = /\d(?:[ .\u00a0-]?\d){12,}/g;

/** Replaces each card number (13 to 19 digits, Luhn-valid, spaced or not) by its last four digits. */
export function maskCards(text: string): string {
  return text.replace(DIGIT_RUN, (run) => {
    const digits = run.replace(/\D/g, "");
    return digits.length <= 19 && passesLuhn(digits) ? `[card ending ${digits.slice(-4)}]` : run;
  });
}

function passesLuhn(digits: string): boolean {
  const weighed = [...digits].reverse().map((digit, place) => Number(digit) * (place % 2 === 1 ? 2 : 1));
  return weighed.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}
