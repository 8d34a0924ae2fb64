import { z } from 'zod'
import { pathogenKey, type PathogenTree } from '../pathogens/tree.ts'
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

/** Of `listed`, the narrowest name that is this pathogen's, by any of its names, or that of a group above it. */
export function listedAbove(
  tree: PathogenTree,
  listed: readonly string[],
  pathogen: string,
): string | undefined {
  for (const key of tree.lineage(pathogen).flatMap((each) => tree.keysOf(each))) {
    const found = listed.find((name) => pathogenKey(name) === key)
    if (found) return found
  }
  return undefined
}
