import { Hono } from "hono";
import {
  removeIdentityProvider,
  setIdentityProvider,
  showIdentityProvider,
} from "../features/access/operations/identity-provider.ts";
import {
  invitePerson,
  listInvitations,
  revokeInvitation,
} from "../features/access/operations/invitations.ts";
import { type GroupEnv, jsonBody } from "./http.ts";

/** Invitations and the group's provider, mounted below `/groups/:group`. */
export function signInSetupRoutes(): Hono<GroupEnv> {
  return new Hono<GroupEnv>()
    .get("/invitations", async (c) => c.json({ invitations: await listInvitations(c.var.admin) }))
    .post("/invitations", async (c) => c.json(await invitePerson(c.var.admin, await jsonBody(c)), 201))
    .post("/invitations/:id/revoke", async (c) =>
      c.json(await revokeInvitation(c.var.admin, c.req.param("id"))),
    )
    .get("/oidc", async (c) => c.json({ provider: await showIdentityProvider(c.var.admin) }))
    .put("/oidc", async (c) => c.json(await setIdentityProvider(c.var.admin, await jsonBody(c))))
    .delete("/oidc", async (c) => c.json(await removeIdentityProvider(c.var.admin)));
}
