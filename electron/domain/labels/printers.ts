import { z } from 'zod'
import { type LabelLayout, NO_OFFSET, offsetSchema, paperSchema } from './layout.ts'

export interface Printer {
  /** The system's own name for it. */
  name: string
  title: string
}

/** A printer as it is used with one kind of paper. The printer is null until one is chosen. */
export const printerSetupSchema = z.object({
  paper: paperSchema,
  printer: z.string().max(500).nullable(),
  offset: offsetSchema,
})

export type PrinterSetup = z.infer<typeof printerSetupSchema>

/** The newest comes first. */
export function withSetup(setups: readonly PrinterSetup[], setup: PrinterSetup): PrinterSetup[] {
  return [setup, ...setups.filter(({ paper, printer }) => paper !== setup.paper || printer !== setup.printer)]
}

/** With no printer named, the one last used for that paper: rolls and sheets seldom go to the same. */
export function setupFor(
  setups: readonly PrinterSetup[],
  paper: LabelLayout['paper'],
  printer?: string | null,
): PrinterSetup {
  const known = setups.find((it) => it.paper === paper && (printer === undefined || it.printer === printer))
  return known ?? { paper, printer: printer ?? null, offset: NO_OFFSET }
}

/** Why labels cannot go to this printer, if they cannot. */
export function printerProblem(installed: readonly Printer[], printer: string | null): string | null {
  if (installed.some(({ name }) => name === printer)) return null
  if (printer !== null)
    return `A impressora "${printer}" não está mais neste computador. Ligue-a ou instale-a de novo, ou escolha outra.`
  return installed.length === 0 ? NO_PRINTERS : 'Escolha a impressora.'
}

export const NO_PRINTERS =
  'Nenhuma impressora foi encontrada neste computador. Salve em PDF para imprimir em outro.'
