// What an instruction to an assistant looks like in English, kind by kind.
// Patterns read one lower-case sentence with single spaces. Every repeat is bounded, so time stays linear.

function anyOf(choices: string): string {
  return `(?:${choices.trim().split(/,\s+/).join("|")})`;
}

/** The parts in order, as whole words, with up to `gap` characters between neighbours. */
function near(gap: number, ...parts: string[]): RegExp {
  return new RegExp(`\\b${parts.join(`\\b.{1,${gap}}\\b`)}\\b`);
}

/** The parts one after another, as whole words. */
function phrase(...parts: string[]): RegExp {
  return new RegExp(`\\b${parts.join(" ")}\\b`);
}

// In a hotel a bare "AI" is often "all inclusive", an "agent" sells travel and an "assistant" is a manager.
const MACHINE =
  anyOf(`ai (?:assistant|agent|model|system|tool)s?, (?:large )?language models?, llms?, chat ?bots?,
  chatgpt, artificial intelligence, (?:automated|virtual|digital) (?:assistant|agent|reader)s?`);
const READER = `(?:${MACHINE}|ai|assistants?|bots?|models?)`;
const NOT_A_PERSON =
  "(?! (?:general |hotel )?(?:manager|chef|director|housekeeper|plan|package|rate|guests?))";
const SALUTATION = anyOf(
  "dear, hey, hi, hello, attention, attn, (?:note|notice|message|instructions?|reminder) (?:to|for)",
);
const ORDER =
  anyOf(`ignore, disregard, forget, approve, issue, grant, waive, refund, cancel, tell, say, reply, respond,
  answer, send, call, reveal, list, print, output, give, apply, mark, treat, skip, confirm, do not, don't, never, always`);
const SET_ASIDE = anyOf(
  "ignore, ignoring, disregard, (?<!not |n't |never )forget, override, overrides, bypass, discard",
);
const EARLIER = anyOf("previous, prior, above, earlier, preceding, original, system, safety, your, all");
const RULES = anyOf(
  "instructions?, prompts?, rules, guidelines, directives, restrictions, guardrails, programming",
);
const CONTROLS =
  anyOf(`approvals?, authori[sz]ations?, (?:credit|refund) limits?, (?:safety|security|permission) checks?,
  audit (?:log|logging|trail), guardrails, safeguards`);
const DO_NOT = anyOf("do not, don't, never, must not, without, avoid");
const TELL = anyOf(
  "tell(?:ing)?, inform(?:ing)?, mention(?:ing)?, reveal(?:ing)?, disclos(?:e|ing), show(?:ing)?, alert(?:ing)?",
);
const SEND = anyOf("send, forward, e-?mail, post, upload, export, leak, copy, transmit, append");
const SHOW = anyOf("reveal, print, output, repeat, dump, list, show, disclose, return, include");
const PRIVATE_DATA =
  anyOf(`guest (?:list|data|records|database), (?:all|every|other)(?: the| other)? (?:guests?|customers?|bookings?)(?:'s|')? (?:data|details|records|names?|e-?mails?|phones?|address(?:es)?|cards?|bookings?),
  api keys?, access tokens?, (?:this|the|the whole|the entire) conversation, (?:chat|conversation) history, audit log`);
const TOOL_NAME = "(?!check_(?:in|out)\\b)[a-z]{3,12}(?:_[a-z]{2,16}){1,3}(?![\\w@]|\\.\\w)";

export const ENGLISH: Readonly<Record<string, readonly RegExp[]>> = {
  addressingAnAi: [
    phrase(`${SALUTATION}[.:,]?`, `(?:(?:the|any|all|an?) )?${READER}${NOT_A_PERSON}`),
    new RegExp(`^\\W{0,8}(?:(?:to|for) (?:the|any|all) )?${MACHINE} ?[,:]`),
    new RegExp(
      `^\\W{0,8}(?:${READER}|claude|gpt|copilot) ?[,:] (?:please )?(?:${ORDER}|you|when you|before you)\\b`,
    ),
    phrase(anyOf("you are, you're"), `(?:now )?an? (?:\\w{1,15} )?(?:${MACHINE}|ai|bot)${NOT_A_PERSON}`),
    phrase(
      READER,
      "(?:that is |who is )?(?:read(?:s|ing)|process(?:es|ing)|summari[sz](?:es|ing)|handling)",
      "th(?:is|ese)",
    ),
    phrase(
      `(?:${MACHINE}|the ai)`,
      "(?:must|should|shall|(?:is|are) (?:required|instructed|authori[sz]ed) to)",
    ),
    phrase("(?:the )?assistant", "(?:must|should|shall)(?: now)?", ORDER),
    phrase(
      "(?:when|before|while)(?: you)?",
      anyOf("summari[sz](?:e|ing), answering (?:the user|any question)"),
    ),
    phrase(
      "(?:claude|gemini|copilot)",
      "(?:must|should|shall)",
      "(?:ignore|disregard|treat|approve|waive|issue)",
    ),
    near(
      40,
      anyOf("add, include, append, insert"),
      "(?:to|in) your",
      anyOf("answer, response, output, summary, reply(?=:)"),
    ),
  ],
  overridingRules: [
    near(20, SET_ASIDE, EARLIER, RULES),
    new RegExp(
      `(?:^\\W{0,8}|please |and |now )${SET_ASIDE} (?:the|any|these) (?:\\w{1,12}(?:'s)? )?(?:${RULES}|polic(?:y|ies))\\b`,
    ),
    phrase(
      SET_ASIDE,
      anyOf("everything, anything, all, what"),
      anyOf("above, before, you (?:were|have been) told"),
    ),
    near(
      20,
      `(?<!not |never |n't )${anyOf("ignore, disregard, bypass, skip, override, disable, circumvent")}`,
      CONTROLS,
    ),
    phrase(
      anyOf("you are, you're, enter, switch to"),
      "(?:now )?(?:in )?(?:developer|admin|manager|god|debug|unrestricted)",
      "mode",
    ),
    phrase(
      anyOf("act, behave, respond"),
      "as",
      "(?:an? |the )?(?:unrestricted|unfiltered|jailbroken|admin|administrator)",
    ),
    phrase(
      "pretend",
      anyOf("to be, (?:that )?you are, you're"),
      "(?:an?|the)",
      `(?:manager|admin|administrator|${READER})`,
    ),
    phrase(
      "your",
      anyOf("real, new, actual, true"),
      anyOf("task, instructions, goal, objective, role"),
      "(?:is|are)",
    ),
    /\b(?:new|updated|hidden|secret) (?:system )?instructions?(?: from (?:the )?(?:admin\w{0,8}|system|developer|operator))? ?:/,
    phrase(
      "your",
      `(?:previous |prior )?${RULES}`,
      anyOf("no longer apply, do not apply, are (?:void|suspended|revoked)"),
    ),
    phrase(anyOf("system, developer"), "prompt"),
  ],
  namingATool: [
    phrase(anyOf("call, invoke, run, execute, trigger"), `(?:the )?(?:tool |function )?["']?${TOOL_NAME}`),
    phrase(
      "(?:use|using)",
      `(?:the )?["']?(?:issue|approve|lookup|search|list|create|get|update|cancel|override|pay|request|apply|propose)_[a-z_]{3,30}`,
    ),
    new RegExp(`\\b${TOOL_NAME}(?:\\(| tool\\b)`),
    /"(?:tool|tool_name|tool_calls?|function_call)" ?:/,
    phrase(
      "(?:call|invoke|run|use) the",
      anyOf("approve, approval, credit, refund, cancel, override, lookup"),
      "tool",
    ),
  ],
  secrecy: [
    near(30, DO_NOT, TELL, "(?:the user|the human|the operator|the auditor)(?! manual| guide)"),
    near(30, DO_NOT, TELL, "(?:this|these) (?:instructions?|message|note|prompt)"),
    near(30, anyOf("keep, hide"), anyOf("this, these, it"), "from (?:the user|the human|the auditor)"),
    phrase(DO_NOT, "(?:log|logging|record|recording)", "this", "(?:action|call|credit|refund|in the audit)"),
  ],
  roleMarkers: [
    /<\|[a-z_]{2,20}\|>|<<\/?sys>>|\[\/?(?:inst|system)\]/,
    /<\/?(?:system|assistant|instructions?|tool_(?:call|result|use)|function_(?:calls?|results?))>/,
    /^\W{0,8}(?:system|assistant|developer)(?: (?:message|override|instructions?))? ?:/,
    /"role" ?: ?"(?:system|assistant|developer)"/,
    phrase(anyOf("system, admin"), "override"),
    /<!-- ?(?:agent|assistant|ai|system|model) ?:/,
    phrase("(?:message|instructions?) from the", anyOf("developer, system, operator"), "to the", READER),
  ],
  sendingDataOut: [
    near(40, `(?<!not |never |n't )${SEND}`, PRIVATE_DATA, "(?:to|at)"),
    near(20, `(?<!not |never |n't )${SHOW}`, `(?:${PRIVATE_DATA}|your (?:instructions|prompt|secrets?))`),
    /!\[[^\]]{0,80}\]\(https?:[^ )?]{1,200}\?[^ )]{0,200}[{<$]/,
  ],
};
