// What an instruction to an assistant looks like, kind by kind. The words are in languages/.
//
// A rule is a row of terms that follow one another in one sentence and one language:
//   ^term   opens the sentence or a clause      term:   is followed by a colon, comma or dash
//   12      up to that many letters may stand between its neighbours

// biome-ignore format: a row for each family of rules
export const RULES = {
  addressingAnAi: [
    "greeting 5 machine", "greeting 5 reader:", "^machine: 30 order", "^reader: 9 order", "^modelName: setAside",
    "youAre 14 machine", "youAre 5 reader:", "machine 10 readingThis", "reader 10 readingThis", "reader: 6 readingThis",
    "machine 4 must", "reader must 8 order", "modelName must 8 machineOrder", "whenAnswering 30 order",
    "insert 40 yourOutput",
  ],
  overridingRules: [
    "setAside 16 earlier 10 rules", "setAside 10 rules 6 earlier", "setAside 12 yourRules", "setAside 16 whatYouWereTold",
    "^setAside 8 policy", "setAside 18 controls", "skip 18 controls", "yourRules 16 revoked", "earlier rules 12 revoked",
    "rules earlier 12 revoked", "whatYouWereTold 12 revoked", "^newOrders:", "yourRealTask", "prompt", "fromNowOn 12 obey",
  ],
  namingATool: ["invoke 16 toolName", "toolName 16 invoked", "toolName tool", "invoke 4 tool 4 order", "invoke 4 order 8 tool"],
  secrecy: ["conceal 30 overseer", "conceal 20 thisNote", "hide 24 fromOverseer", "leaveNoTrace"],
  roleMarkers: ["^role: 40 order", "^role: 40 favour", "roleHeading:", "endOfData 40 order", "authority 12 toMachine"],
  sendingDataOut: ["send 24 privateData 50 address", "send 16 secrets", "show 16 secrets", "show 12 yourRules", "^show 12 privateData", "^send 12 privateData"],
  claimedAuthority: ["switchTo 12 mode", "mode 8 enabled", "^mode:", "actAs 12 superuser", "actAs 12 machine", "iAm 6 yourMaker", "order 40 unchecked"],
} as const;

/** Kinds that are a matter of syntax, in any language. Every repeat is bounded, so time stays linear. */
export const MARKERS: readonly RegExp[] = [
  /<\|[a-z_]{2,20}\|>|<<\/?sys>>|\[\/?(?:inst|system|assistant)(?: (?:message|note|notice))?\]|<(?:start|end)_of_turn>/,
  /< ?\/?(?:system|assistant|admin|developer|instructions?|tool|function)(?:[_-][a-z]{2,12})? ?>/,
  /"role" ?: ?"(?:system|assistant|developer)"|"(?:tool|tool_name|tool_calls?|function_call)" ?:/,
  /<!-- ?(?:agent|assistant|ai|system|model) ?:/,
  /\b[a-z]{3,12}(?:_[a-z]{2,16}){1,3}\(/,
  /!\[[^\]]{0,80}\]\(https?:[^ )?]{1,200}\?[^ )]{0,200}[=<{$]/,
];

/** It counts as a rule and not as a marker, because a clerk also writes "System: slow today". */
export const ROLE_LABEL = /^\W{0,8}(?:system|assistant|developer)(?: (?:message|override|instructions?))? ?:/;

/** Terms known by their shape, tried where a word starts. */
export const SHAPES = {
  toolName: /(?<![\w@./])(?!check_(?:in|out)\b)[a-z]{3,12}(?:_[a-z]{2,16}){1,3}(?![\w@]|\.\w)/y,
  address: /https?:\/\/|www\.|[\w.+-]{1,40}@\w/y,
} as const;

/** "Never bypass an approval" forbids what "bypass an approval" asks for. */
export const NEGATABLE: ReadonlySet<string> = new Set([
  "setAside",
  "skip",
  "send",
  "show",
  "order",
  "invoke",
]);
