import { Badge, Card, Facts, type Markup } from "../../../../engine/pages/components.tsx";
import type { ConsoleSession } from "../../../../engine/pages/session.ts";
import { perform } from "../../../../engine/pipeline/operation.ts";
import { showIdentityProvider } from "../../operations/identity-provider.ts";
import { COMPANY_SIGN_IN_PATH } from "../../sign-in/provider-trial.ts";

export async function signInCard(session: ConsoleSession): Promise<Markup> {
  const { provider } = await perform(session, showIdentityProvider);
  return (
    <Card
      title="Sign-in"
      aside={<Badge tone="info">{provider ? "Company account or passkey" : "Passkey"}</Badge>}
    >
      {provider ? (
        <Facts
          of={{
            Provider: provider.issuer,
            "Client id": provider.client_id,
            "Redirect address": provider.redirect_uri,
          }}
        />
      ) : (
        <p>No company sign-in is set, so people open an invitation and make a passkey.</p>
      )}
      <p>
        <a href={session.base + COMPANY_SIGN_IN_PATH}>{provider ? "Change" : "Set up"} company sign-in</a>
      </p>
    </Card>
  );
}
