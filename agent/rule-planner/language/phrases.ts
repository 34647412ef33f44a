// How people ask for things, in English and everyday Hinglish. Nothing here names a product.

/** A phrase's words are joined by "_". A role that ends in "After" follows what it speaks of. */
const PHRASES = {
  max: `under below bellow less_then within upto up_to less_than lower_than lesser_than cheaper_than lighter_than smaller_than shorter_than narrower_than
    thinner_than fewer_than max maximum
    at_most atmost till until limit cap capped ceiling sub zyada_se_zyada jyada_se_jyada < <= ≤`,
  min: `over above more_then more_than greater_than higher_than bigger_than larger_than heavier_than costlier_than wider_than
    taller_than longer_than thicker_than min minimum
    at_least atleast beyond exceed exceeding exceeds cross crossing starting starting_from starting_at kam_se_kam > >= ≥`,
  maxAfter: `or_less or_lower or_below or_under or_cheaper or_lighter or_smaller or_shorter or_thinner or_narrower or_fewer or_quieter and_below and_under tops tak se_kam se_niche
    se_neeche ke_andar ke_ander ke_under ke_neeche ke_niche se_sasta se_halka ya_kam ya_usse_kam`,
  minAfter: `or_more or_higher or_above or_bigger or_larger or_better or_thicker or_taller or_deeper or_heavier or_faster or_longer or_wider or_newer or_greater or_over and_above and_up and_over onwards + plus
    se_zyada se_jyada se_jada se_upar se_oopar ke_upar se_adhik se_mehnga se_bada ya_zyada ya_jyada ya_usse_zyada`,
  around: 'around about approx approximately roughly near nearly ~ lagbhag kareeb karib aas_paas ke_aas_paas',
  between: 'between ke_beech beech ke_bich',
  currency: '₹ rs inr rupee rupees rupaye rupay rupaiye rupaya rupya rupiya rupye bucks /-',
  budget: 'budget afford spend spending',
  price: 'price priced prices cost costs costing worth pay daam keemat kimat',
  each: 'each apiece per_piece per_unit per_head a_piece every har har_ek ek_ka ek_ki',
  total: `total in_all for_all for_both both for_the_lot for_the_pair for_everything everything altogether all_together together
    combined overall all_in milake milakar mila_ke mila_kar dono teeno charo kul`,
  per: 'per',
  not: `no not non without except excluding exclude avoid other_than apart_from anything_but any_but but_not dont doesnt isnt
    shouldnt arent wouldnt couldnt cant cannot wont mustnt never nothing neither skip drop remove hate dislike instead_of rather_than bina`,
  notAfter: `nahi nahin nhi nai mat chhod chod chhodke chodke chhodkar chodkar chhor ke_alawa ke_alava ke_ilawa ke_siwa ke_siva
    ke_bina alawa excluded wont_do wont_work not_acceptable unacceptable not_allowed not_ok not_okay not_enough is_out`,
  or: 'or nor either ya / ,',
  with: 'with having has have must that which including wala wali wale vala jisme from by running runs made in only',
  purpose:
    'im_a im_an i_am_a i_am_an we_are_a we_are_an for to my our his her their because since so as when if preferably ideally prefer preferred',
  purposeAfter: 'ke_liye liye ke_lie',
  cheapest: `cheapest cheap lowest_price lowest_priced lowest_cost least_expensive least_costly most_affordable affordable
    inexpensive economical low_cost low_price budget_friendly sasta sasti saste sabse_sasta sabse_sasti sabse_saste`,
  cheaper:
    'cheaper less_expensive too_expensive too_costly too_pricey too_much too_high lower_price mehnga mehenga mehanga',
  dearest: 'most_expensive costliest priciest highest_priced highest_price sabse_mehnga sabse_mehenga',
  best: 'best well_reviewed well_rated highly_rated best_rated top_rated highest_rated highest_rating best_rating better finest sabse_accha sabse_achha sabse_acha',
  most: 'most highest largest biggest longest more bigger larger higher longer too_small too_little too_low sabse_bada sabse_zyada',
  least: 'least lowest smallest shortest less smaller shorter too_big too_large sabse_chhota',
  lightest: 'lightest lighter lightweight light_weight too_heavy halka halki sabse_halka',
  times: 'x × qty quantity',
  container: `unit units piece pieces pc pcs nos pack packs packet packets pkt box boxes ream reams bottle bottles jar jars roll
    rolls carton cartons tin tins can cans pouch pouches bag bags set sets pairs copies bundle bundles strip strips dabba`,
  article: 'a an',
  praise: `good nice decent great solid reliable quality proper suitable sturdy durable strong comfortable comfy fast powerful
    stylish modern simple basic normal regular standard plain everyday daily fresh tasty healthy premium latest portable compact
    big small large beautiful elegant excellent smooth branded genuine original accha achha acha acchi achhi acche badhiya mast`,
  filler: `dont_care do_not_care dont_mind doesnt_matter does_not_matter no_matter no_issue no_problem no_bar no_object
    no_preference no_limit no_budget_limit running_low running_out ran_out run_out low_on short_on short_of no_rush no_hurry koi_baat_nahi farak_nahi and aur the some any anything something whatever whichever i im id ill ive we us me you your it its this these those them they
    she he shes hes him were weare theyre lets there is are am be been was will would should could can may might shall do does did of on at than then also too very really
    just please pls plz kindly thanks thank hi hello hey dear sir team ok okay fine yes sure need needs needed want wants wanted
    require required requires like love looking look find get getting buy buying purchase order ordering restock reorder
    refill stock stock_up add give send show suggest recommend pick choose grab fetch bring procure arrange source search help let lets
    make go going take keep stay come comes fit fits work works do_it use used new
    same identical matching similar different another other else one ones model models kind sort type item items thing things
    product products option options brand brands company make_it range available possible today tomorrow now soon urgent urgently asap quickly
    thats theres weve wed youre machine machines device devices system gadget all what whats who how much many matter matters care issue problem object bar wrong right strictly exactly exact list
    shopping here about sure still even ever well rather quite absolutely definitely basically actually maybe perhaps onboard
    mandatory essential important compulsory necessary enough whole entire per_se out off up lot cheers folks guys everyone morning spec specs version variant edition colour color coloured colored flavour flavor instead again try rest
    bhai bhaiya yaar yar ji mujhe muje hume humein hamein mere mera meri hamare apne chahiye chaiye chahie chahiya chaahiye dilao dila dilado
    dilwa dikhao dikha batao bata lao la laa lena leni lene le lo de dena dedo do_na bhejo bhej mangao mangwa mangwao manga kharidna kharido karo kar
    karna kardo hai hain ho hona honi hone hoga chalega koi bhi kuch ka ki ke ko se mein me par pe na to_bhi toh bas sirf sa si tha thi aisa aise ye yeh wo woh apna hume hum main bhaiyya boss bro dost zara thoda saara jaye jaaye
    raha rahi rahe sakta sakte dhundo dhoondo dhundh chahta chahti hoon hu hun mil milega mile liya kharid khareedna hi naye naya nayi jaldi abhi sab sabse jo jiska jiski jaisa jaise bilkul ekdum zaroor phir`,
};

export type Role = keyof typeof PHRASES;

const split = (words: string): string[] => words.trim().split(/\s+/);

/** By phrase, with spaces between its words. The first role listed for a phrase wins. */
export const ROLES = new Map(
  Object.entries(PHRASES)
    .reverse()
    .flatMap(([role, phrases]) =>
      split(phrases).map((phrase) => [phrase.replaceAll('_', ' '), role as Role]),
    ),
);

/** These words of grammar are also things, or parts of names. Away from a number, the catalog decides. */
export const ALSO_NAMES = new Set(
  split(
    'cap tops ceiling cross mat drop bar fit lightweight machine machines device devices system gadget running colour color',
  ),
);

/** All its words are grammar, yet it may name a kind of thing. */
export const ALL_IN_ONE = 'all in one';

/** A colour describes the thing before it, and is never a line of its own. */
export const COLOURS = new Set(
  split('black white grey gray silver gold red blue green yellow pink purple brown beige navy maroon'),
);

/** Words that close a title without changing what the product is, as in "Sugar Sachets". */
export const PACKAGING = new Set(
  split(
    'pack packet pouch sachet jar bottle box tin can carton refill combo set powder piece pc pcs roll ream loose x of',
  ),
);

/** Forms of a word that stemming does not bring together. */
export const PLAINER_WORDS = new Map(
  Object.entries({
    ladies: 'women',
    gents: 'men',
    children: 'kids',
    childrens: 'kids',
    mice: 'mouse',
    knives: 'knife',
    shelves: 'shelf',
    wooden: 'wood',
    woollen: 'wool',
    woolen: 'wool',
    golden: 'gold',
  }),
);

/** Superlatives that say what they measure. */
export const EXTREMES = new Map<string, ['most' | 'least', string]>([
  ['fastest', ['most', 'speed']],
  ['quietest', ['least', 'noise']],
  ['brightest', ['most', 'brightness']],
  ['heaviest', ['most', 'weight']],
  ['widest', ['most', 'width']],
  ['narrowest', ['least', 'width']],
  ['tallest', ['most', 'height']],
  ['thinnest', ['least', 'thickness']],
  ['slimmest', ['least', 'thickness']],
  ['newest', ['most', 'year']],
]);

/** Words for what is measured, each with the word that a catalog is likely to use for it. */
export const DIMENSION_WORDS = new Map([
  ...split('size capacity memory storage space weight width height length depth volume screen').map(
    (word) => [word, word] as const,
  ),
  ...Object.entries({
    wide: 'width',
    tall: 'height',
    high: 'height',
    long: 'length',
    deep: 'depth',
    display: 'screen',
    number: 'size',
  }),
  ...Object.entries({
    weighs: 'weight',
    weighing: 'weight',
    weigh: 'weight',
    wajan: 'weight',
    vajan: 'weight',
  }),
  ...Object.entries({
    heavy: 'weight',
    rated: 'rating',
    rating: 'rating',
    ratings: 'rating',
    stars: 'star',
  }),
]);
