import { type Context, Hono } from "hono";
import { Field } from "../../../engine/pages/fields.tsx";
import { orRefusal, type Refused, readForm, stampForms } from "../../../engine/pages/forms.ts";
import { plainPage } from "../../../engine/pages/layout.tsx";
import type { Services } from "../../../engine/services.ts";
import { denied, Refusal } from "../../../kernel/refusal.ts";
import { isLiveSetUpToken, SET_UP_PATH } from "../link.ts";
import { alreadySetUp, makeFirstGroup } from "../operations/first-group.ts";

const PATH = `${SET_UP_PATH}/:token`;

/** Opening the link spends nothing, so a chat's preview of it does no harm. */
export function firstGroupRoutes(services: Services): Hono {
  const formWhileEmpty = async (c: Context, refused?: Refused): Promise<Response> => {
    if ((await services.directory.groups()).length > 0) throw alreadySetUp();
    return formPage(c, refused);
  };
  return new Hono()
    .use(PATH, stampForms, (c, next) => {
      const token = c.req.param("token") ?? "";
      if (isLiveSetUpToken(token, services.settings.OPERATOR_KEY, Date.now())) return next();
      throw denied`This set-up link has expired or is incomplete. Start or deploy the server again for a new one.`;
    })
    .get(PATH, (c) => formWhileEmpty(c))
    .post(PATH, async (c) => {
      const form = await readForm(c);
      const outcome = await orRefusal(makeFirstGroup(services, form.fields, form.sendKey));
      return outcome instanceof Refusal
        ? formWhileEmpty(c, { refusal: outcome, form })
        : c.redirect(outcome, 303);
    });
}

async function formPage(c: Context, refused?: Refused): Promise<Response> {
  const typed = refused?.form.fields ?? {};
  return plainPage(
    c,
    {
      title: "Set up your hotel group",
      lead: "You become its first admin, and create your passkey on the next page.",
      refusal: refused?.refusal,
    },
    <form method="post" action={c.req.path} class="stack">
      <Field label="Group name" name="group_name" value={typed.group_name} required />
      <Field
        label="Group id"
        name="group_id"
        value={typed.group_id}
        hint="One short word, such as acme. Staff type it to sign in, and it cannot change."
        required
      />
      <Field label="Your name" name="name" value={typed.name} autocomplete="name" required />
      <Field label="Your work email" name="email" type="email" value={typed.email} required />
      <button type="submit" class="primary">
        Create the group
      </button>
    </form>,
  );
}
