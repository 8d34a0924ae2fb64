import { z } from 'zod'
import { namesSeveral, pathogenKey, type PathogenTree } from '../pathogens/tree.ts'
import { requiredText } from '../shipments/schemas.ts'

export const NOTIFIABLE_SETTING = 'notifiable_findings'

const entrySchema = z.object({
  pathogen: requiredText('Informe o patógeno.'),
  disease: z.string().trim().max(200, 'Use até 200 caracteres.'),
})

export type Notifiable = z.infer<typeof entrySchema>

export const notifiableListSchema = z.object({
  entries: z.array(entrySchema).max(500, 'A lista tem até 500 patógenos.'),
})

/** Model-compiled, from memory of the diseases on the ficha de epizootia. It was checked against no rule in force. */
export const STARTER_NOTIFIABLE: readonly Notifiable[] = [
  { pathogen: 'Lyssavirus', disease: 'Raiva' },
  { pathogen: 'Orthoflavivirus flavi', disease: 'Febre amarela' },
  { pathogen: 'Orthoflavivirus nilense', disease: 'Febre do Nilo Ocidental' },
  { pathogen: 'Alphavirus eastern', disease: 'Encefalite equina do leste' },
  { pathogen: 'Alphavirus madariaga', disease: 'Encefalite equina do leste' },
  { pathogen: 'Alphavirus western', disease: 'Encefalite equina do oeste' },
  { pathogen: 'Alphavirus venezuelan', disease: 'Encefalite equina venezuelana' },
  { pathogen: 'Orthobunyavirus oropoucheense', disease: 'Febre do Oropouche' },
  { pathogen: 'Alphavirus mayaro', disease: 'Febre do Mayaro' },
  { pathogen: 'Yersinia pestis', disease: 'Peste' },
  { pathogen: 'Orthomyxoviridae', disease: 'Influenza' },
]

export function isModelCompiled({ pathogen, disease }: Notifiable): boolean {
  return STARTER_NOTIFIABLE.some((entry) => entry.pathogen === pathogen && entry.disease === disease)
}

/** Of `listed`, the narrowest that is this pathogen, by any of its names, or a group above it; or else its disease. */
function listedAbove(tree: PathogenTree, listed: readonly Notifiable[], name: string): string | undefined {
  const keys = tree.lineage(name).flatMap((each) => tree.keysOf(each))
  const [found] = [
    ...keys.flatMap((key) => listed.filter(({ pathogen }) => pathogenKey(pathogen) === key)),
    ...listed.filter(({ disease }) => disease && pathogenKey(disease) === pathogenKey(name)),
  ]
  return found?.pathogen
}

const BETWEEN_NAMES = /[/+,;:&()]| (?:e|ou|and|or) /i

/** Model-compiled: words of the bench that no list of pathogens has, as `pathogenKey` gives them, and what they mean. */
const SPOKEN: [RegExp, string][] = [
  [/\b(?:anti ?r?)?rabic[oa]s?\b/, 'Lyssavirus rabies'],
  [/\b(?:amarilic[oa]s?|febre amarela)\b/, 'Orthoflavivirus flavi'],
  [/\b(?:oeste do nilo|vno)\b/, 'Orthoflavivirus nilense'],
  [/\b(?:h\d\d?n\d\d?|iaap|hpai)\b/, 'Alphainfluenzavirus influenzae'],
  [/\by pestis\b/, 'Yersinia pestis'],
]

/** English is often typed without its last word, as in "Rabies", and Portuguese with a first: "Vírus da influenza", "Anti-YFV". */
function otherForms(name: string): string[] {
  const key = pathogenKey(name)
  const spoken = SPOKEN.flatMap(([words, meant]) => (words.test(key) ? meant : []))
  return [`${name} virus`, name.replace(/^(?:.*\banti[- ])?(?:v[ií]rus (?:d[aeo] )?)?/i, ''), ...spoken]
}

export function namesIn(text: string): string[] {
  return text.split(BETWEEN_NAMES).flatMap((part) => part.trim() || [])
}

/** The entry that a typed text names, whole or in one of its parts: "Influenza A/H5N1", "Dengue e febre amarela". */
function listedIn(tree: PathogenTree, listed: readonly Notifiable[], text: string): string | undefined {
  const parts = namesIn(text)
  return [text, ...parts, ...parts.flatMap(otherForms)]
    .map((name) => listedAbove(tree, listed, name))
    .find(Boolean)
}

export interface Named {
  pathogen: string | null
  agent_found?: string | null
}

/**
 * The entry that covers a positive, and by which of its names: the agent found before the target. A test for
 * "Dengue/Febre amarela" that found "Dengue" has none, while one for "Raiva" that found "variante 3" is still rabies.
 */
export function entryFor(
  tree: PathogenTree,
  listed: readonly Notifiable[],
  { pathogen: target, agent_found: agent }: Named,
): { listed_name: string; pathogen: string } | undefined {
  const isNarrowed = agent && namesSeveral(target ?? '') && tree.lineage(agent).length > 1
  for (const pathogen of isNarrowed ? [agent] : [agent, target]) {
    const listed_name = pathogen && listedIn(tree, listed, pathogen)
    if (listed_name) return { listed_name, pathogen }
  }
  return undefined
}
