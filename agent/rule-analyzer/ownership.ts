import { words } from './wording';

/** What a customer has that was not bought here. */
const THEIR_OWN = `
  feedback | opinions? | thoughts | views | voice | ideas? | suggestions? | sujha+[vw] | raa?ye? | rai | reviews? |
  ratings? | experience | anubhav | questions? | quer(?:y|ies) | sa[vw]aa?l[a-z]* | message | e?mail | call | chat |
  point | patience | understanding | support | trust | loyalty | interest | business | time | words | kindness |
  encouragement | visit | insights? | input | comments? | concerns? | recommendations? | name | convenience | comfort |
  wellbeing | satisfaction | happiness | khushi | privacy | data | information | security | safety | suraksha |
  preferences? | settings | profile | password | language | phone | number | address | browser | photos? |
  stor(?:y|ies) | love | wishes | dreams | life | way | family | families | friends? | loved | kids | children |
  pari[vw]aa?r | dost[a-z]* | ghar | days? | din | week | weekend | evening | morning | year | saal | birthday |
  anniversary | holidays? | health | sehat | skin | hair | store | branch | city | area | inbox | service | _topic |
  plants | shika+yat | complaint | favou?rite [a-z]+ | app | calendar | home | login | exams? | doubts? | manual | bag |
  feed | madad | sahaa?yata | se[vw]a | s[vw]aa?gat | bharos[ae] | vishwas | saath | sahyog | pyaa?r | dhairya | bahut |
  dhanya[vw]aa?d | shukriya | aabhaa?r[a-z]* | liye | apna | hardik | dil | jee[vw]an | zindagi | samay | jaa?nkaa?ri`;
const QUALITY =
  'valuable|honest|continued|kind|entire|whole|favou?rite|nearest|nearby|local|personal|shopping|communication|notification|marketing|contact|preferred|special|dedicated|own|recent|next|lovely|unboxing|keemti|nazdeeki';
const POSSESSION = words(`
  (?:your|aapka)(?!$|(?: (?:${QUALITY}))* (?:${THEIR_OWN.trim()})(?![a-z])) | _theirs |
  nay[aei] (?!saal|varsh|ghar)[a-z]+ (?:mubarak|ki (?:[a-z]+ )?badhaa?i) | reach(?:ed|es)? you | pasand aa?y[a-z]* |
  (?<!(?:service|anubhav|experience|website|app|store|team) )kais[aie] lag[a-z]+ |
  you (?:are )?(?:lik|find|enjoy|lov)[a-z]* (?:using )?the(?! (?:[a-z]+ )?(?:weather|weekend|holidays?|season|app|website|event|workshop|day|festivities)) |
  how (?:is|was|are) the | ^enjoy the new`);

/** "Your new headphones" takes it for granted that they were bought. "Your feedback" does not. */
export function presumesPurchase(clause: string): boolean {
  return POSSESSION.test(clause);
}
