// What reservation lists call each status, with a line for each language: English, German, French, Spanish,
// Portuguese and Italian. A word must fill its cell, so that "cancellation requested" is never a cancellation.
import { anyOf } from "../../engine/importing/layout.ts";

export const STATUS_WORDS = {
  pending: anyOf(
    "tentative|provisional|unconfirmed|not confirmed|option|request(ed)?|request to book|awaiting (guest )?(payment|id|verification)|pending (payment|verification|id|confirmation)",
    "optional|optioniert|angefragt|ausstehend|unbestatigt|nicht bestatigt|vorlaufig|zahlung ausstehend",
    "en attente( de (paiement|confirmation|verification)| du paiement.*| de (la )?piece d.identite.*)?|provisoire|non confirmee?|a confirmer|en option",
    "pendiente( de (pago|confirmacion|confirmar|verificacion))?|pago pendiente|sin confirmar|no confirmad[ao]|tentativa",
    "pendente|pagamento pendente|provisori[ao]|por confirmar|nao confirmad[ao]|(aguardando|a aguardar) (pagamento|confirmacao)",
    "in attesa( d(i|el|ella) (pagamento|conferma|verifica))?|in sospeso|provvisori[ao]|da confermare|non confermat[ao]|opzion(e|at[ao])",
  ),
  confirmed: anyOf(
    "reserved|booked|guaranteed|accepted|arriv(ing|es) (today|tomorrow|in \\d+ days?)|(trip )?change (requested|sent|pending|declined)|trip changed( by .+)?",
    "bestatigt|bestaetigt|gebucht|reserviert|definitiv|garantiert|(ankunft|anreise) (heute|morgen|in \\d+ tag(en)?)|(reise|buchungs)?anderung angefragt",
    "confirmee?|reservee?|garantie|acceptee?|arrivee? (aujourd.hui|demain|dans \\d+ jours?)|modification (du voyage )?demandee",
    "confirmad[ao]|reservad[ao]|garantizada|aceptada|llega(da)? (hoy|manana|en \\d+ dias?)|(cambio|modificacion)( de viaje)? solicitad[ao]",
    "garantida|aceit[ae]|chega(da)? (hoje|amanha|em \\d+ dias?)|alteracao( d[ae] viagem)? solicitada",
    "confermat[ao]|prenotat[ao]|garantita|accettata|(in )?arriv[ao] (oggi|domani|tra \\d+ giorn[oi])|modifica( del viaggio)? richiesta",
  ),
  in_house: anyOf(
    "checked ?in|inhouse|arrived|currently hosting|checking out (today|tomorrow)",
    "eingecheckt|angereist|im haus|anwesend|aktueller gast|(derzeit|aktuell|gerade) zu gast|(abreise|check out) (heute|morgen)",
    "arrivee?|en sejour|sejour en cours|sur place|presente?|voyageur actuel|depart (aujourd.hui|demain)",
    "alojad[ao]|hospedad[ao]|en casa|en el hotel|estancia en curso|huesped actual|(sale|salida) (hoy|manana)",
    "em casa|na casa|check ?in (feito|efetuado|realizado)|estadia em (curso|andamento)|hospede atual|hospedando( agora)?|(saida|check ?out) (hoje|amanha)",
    "arrivat[ao]|in casa|soggiorno in corso|ospite attuale|check ?in effettuato|(in partenza|check out) (oggi|domani)",
  ),
  checked_out: anyOf(
    "checkedout|departed|past guest|review guest.*|awaiting guest review",
    "ausgecheckt|abgereist|(fruherer|ehemaliger|vergangener) gast|gast bewerten.*",
    "partie?|(sejour )?terminee?|ancien voyageur|(evaluez le|laissez un commentaire (sur le|au)) voyageur.*|en attente d[eu] commentaire.*",
    "finalizad[ao]|(huesped|viajero) anterior|antiguo (huesped|viajero)|(evalua|valora) al (huesped|viajero).*",
    "concluid[ao]|check ?out (feito|efetuado|realizado)|hospede (anterior|antigo)|(antigo|ex) hospede|avali(e|ar) (o )?hospede.*",
    "partit[ao]|conclus[ao]|check ?out effettuato|ospite (precedente|passato)|recensisci l.ospite.*",
  ),
  cancelled: anyOf(
    "cancell?ed( by .+)?|cxl|(request |trip )?(declined|expired|withdrawn)",
    "storno|storniert( (von|vom|durch) .+)?|(von|vom|durch) .+ storniert|annulliert|abgelehnt|abgelaufen",
    "annulee?( par .+)?|refusee?|expiree?",
    "(cancelad|anulad)[ao]( por .+)?|rechazada|caducada",
    "(cancelad|anulad)[ao] pel[ao] .+|recusada|expirada",
    "(cancellat|annullat)[ao]( da.+)?|rifiutata|scaduta",
  ),
  no_show: anyOf(
    "noshow",
    "nicht (erschienen|angereist)|nichtanreise|nichterscheinen",
    "non present(ee?|ation)",
    "no presentad[ao]|no se presento",
    "nao compareceu|nao comparencia|nao comparecimento",
    "non presentat[ao]|mancata presentazione|mancato arrivo",
  ),
};
