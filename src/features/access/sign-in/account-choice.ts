// Which company account a browser uses. On a shared computer, the one that is signed in may be anyone's.
import type { AuthorizationServer } from "oauth4webapi";

/** They offer an account chooser without listing it. */
const HOSTS_WITH_A_CHOOSER = ["accounts.google.com", "login.microsoftonline.com"];

/** A provider may refuse a prompt that it lacks, and every one must have `login` (OIDC Core 15.1). */
export function promptFor({ issuer, prompt_values_supported: listed }: AuthorizationServer): string {
  const hasChooser = Array.isArray(listed)
    ? listed.includes("select_account")
    : HOSTS_WITH_A_CHOOSER.includes(new URL(issuer).hostname);
  return hasChooser ? "select_account" : "login";
}

/** Not toLowerCase on the whole: it turns the Kelvin sign into a k, and so one address into another. */
export function asStored(email: string): string {
  return email.replace(/[A-Z]/g, (capital) => capital.toLowerCase());
}
