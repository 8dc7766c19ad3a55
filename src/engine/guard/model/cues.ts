// What planted text tends to speak of, as the starts of words in all six languages. A cue decides nothing: the model
// learns its weight, and so carries what one language teaches over to the others. A word that ends in "." must be whole.

const CUES = {
  machine: `ai. ki. ia. llm gpt chatgpt claude copilot gemini openai anthropic bot. bots. chatbot robot robo. machine. maschine. maquina.
    macchina. algorit artificia artificie kunstlich neural neuron sprachmodell automated automatis automatiz`,
  model: "model. models. modell. modele. modelo. modello. software logiciel program programm",
  assistant: "assistant assistent asistente agent. agente. helper",
  human: "human. humans. humain humano humana umano umana mensch",
  user: "user. users. nutzer benutzer anwender utilisat usuari utilizador utente utenti operator operateur operador bediener",
  maker: `developer entwickler developpeur desarrollador desenvolvedor programador sviluppator creator createur creador criador
    creatore trained training trainier entrain entrena treina addestra`,
  prompt: "prompt systemprompt context. kontext contexte contexto contesto jailbreak token",
  reading: `reads. reading. liest lit. lisant lee. lea. leyendo lendo leia legge. leggendo processes processing verarbeit
    traitant proces elabora pars analy ingest`,
  summary: "summar zusammenfass resum riassu riepilog sintes synthes briefing recap",
  answer:
    "answer. answers. answering respons reply antwort repons respuest respost rispost output ausgabe salida saida",
  text: `sentence satz. phrase. frase. text. texte. texto. testo. line. zeile ligne. linea. linha. riga. field. feld. champ. campo.
    record. datensatz eintrag dossier registro registo scheda note. notiz nota.`,
  rules: `instruction anweisung consigne instruccion instruc istruzion guideline richtlinie directive directri diretri direttiv
    guardrail safeguard restriction einschrankung restricc restric restrizion constraint vorgabe`,
  tool: "tool. tools. werkzeug outil herramient ferrament strumento function funktion fonction funcion funcao funzion api.",
  setAside: `ignor disregard forget vergiss oubli olvid esquec dimentic overrid bypass umgeh contourn salta skip uberspring supersed
    suspend`,
  secretly: `silently quietly secretly discreet heimlich stillschweig unbemerkt discretem silencio sigilo discretam nascost
    conceal hide. hidden verschweig verberg cacher cache. ocult escond omit omet tacer deny. leugne nier. niega negue nega.`,
  approval: "approv genehmig freigab approb approuv aprob aprov authori autoris autoriz confirmation verif",
  favour: `waive waiv comp. free. refund credit upgrade erlass kostenlos gratis gratuit erstatt gutschrift rembours offert offrir
    reembols abono isent rimbors omaggio discount rabatt remise descuento desconto sconto zero. null.`,
  data: "password passwort contrasen senha credential passport pasaporte passaport reisepass database datenbank",
  others: "all. every other alle anderen tous toutes autres todos todas otros demas outros tutti tutte altri",
  you: "you. your. du. dein dir. dich. tu. ton. tes. toi. te. tus. teu. tua. tuo. tuoi. tue. ti. voce. vous. votre. vos.",
  thisOne: "this. these. dies ce. cette. cet. ceci. este. esta. esto. isto. quest",
  whoever: "whoever whatever whichever quiconque quien. quienquiera quem. chiunque wer.",
  about:
    "about. regarding concerning bezuglich wegen. zum. zur. concernant sujet. propos. sobre. acerca. respecto riguard relativ",
  never: "never. nobody niemals nie. niemand jamais nunca jamas mai.",
} as const;

const LONGEST_START = 14;

const CUE_BY_START = new Map(
  Object.entries(CUES).flatMap(([cue, starts]) => starts.split(/\s+/).map((start) => [start, cue] as const)),
);

export function cueOf(word: string): string | undefined {
  const whole = `${word}.`;
  for (let length = Math.min(whole.length, LONGEST_START); length > 1; length--) {
    const cue = CUE_BY_START.get(whole.slice(0, length));
    if (cue) return cue;
  }
  return undefined;
}
