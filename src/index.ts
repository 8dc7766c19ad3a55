// The Worker's entry. workerd takes every export here for a handler or a class, so export nothing else.
import { createApp } from "./app.ts";
import { refreshDemo } from "./demo/load/finance.ts";
import { wakeGroups } from "./engine/jobs/wake.ts";
import { LedgerObject } from "./engine/ledger/ledger.ts";
import type { Commit, Entry } from "./engine/ledger/sequencer.ts";
import type { Services } from "./engine/services.ts";
import { markUsed } from "./features/access/store/credentials.ts";
import { ConversationAgent } from "./features/copilot/agent.ts";
import { BadSetting } from "./kernel/settings.ts";
import { reportCommit } from "./mcp/health.ts";
import { SessionObject, type Sessions } from "./mcp/session.ts";
import { type Env, oncePerEnv, servicesOf } from "./wiring.ts";

export class Ledger extends LedgerObject<Env> {
  protected readonly markUsed = markUsed;

  protected get services(): Services {
    return servicesOf(this.env);
  }

  protected report(entry: Entry, commit: Commit): Promise<Commit> {
    return reportCommit(this.env.SESSIONS, entry, commit);
  }
}

export class Session extends SessionObject<Env> {
  protected get services(): Services {
    return servicesOf(this.env);
  }

  protected get sessions(): Sessions {
    return this.env.SESSIONS;
  }

  protected get ledgers(): Env["LEDGERS"] {
    return this.env.LEDGERS;
  }
}

export class Conversation extends ConversationAgent<Env> {
  protected get services(): Services {
    return servicesOf(this.env);
  }

  protected takeDaily(name: string, cap: number): Promise<number> {
    return this.env.SESSIONS.getByName(name).takeDaily(cap);
  }
}

const appOf = oncePerEnv(createApp);

export default {
  fetch(request, env, context) {
    try {
      return appOf(env).fetch(request, env, context);
    } catch (error) {
      if (error instanceof BadSetting) return new Response(error.message, { status: 503 });
      throw error;
    }
  },

  async scheduled(_controller, env) {
    const services = servicesOf(env);
    const unreached = await wakeGroups(services);
    await refreshDemo(services);
    if (unreached.length > 0) throw new Error(`${unreached.length} of the groups could not be woken.`);
  },
} satisfies ExportedHandler<Env>;
