import { RANKS } from '../../../electron/domain/catalogue/host.ts'
import type { SentValues } from '../../../electron/domain/deposit/save.ts'
import { animalId, type Capture, isSameAnimal } from '../../../electron/domain/hosts/animal.ts'
import { type Host, hostLabel } from '../../../electron/domain/hosts/schemas.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { call } from '../../ui/call.ts'
import { confirm } from '../../ui/confirm.tsx'
import { OUTDATED } from '../../ui/form/use-extras.ts'
import { counted } from '../../ui/format.ts'
import { notifyError, notifySuccess, notifyWarning } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'

const SHOWN = 4
const TIME_TO_READ_MS = 15_000

function describe(capture: Host): string {
  const place = [capture.event_date && formatDate(capture.event_date), capture.municipality].filter(Boolean)
  return `${hostLabel(capture)} (${place.join(', ')})`
}

export function describeCaptures(captures: readonly Host[]): string {
  const rest = captures.length > SHOWN ? ` e mais ${captures.length - SHOWN}` : ''
  return captures.slice(0, SHOWN).map(describe).join('; ') + rest
}

/** Offers to give a corrected species to the animal's other captures, which would otherwise count as another animal. */
export function useOfferToCorrect(): (others: readonly Host[], values: SentValues) => Promise<void> {
  const correction = useAction('hosts.correctSpecies', { invalidates: OUTDATED })

  return async (others, values) => {
    const own = others.filter((capture) => capture.is_owner)
    const foreign = others.filter((capture) => !capture.is_owner)
    if (foreign.length > 0)
      notifyWarning(
        `A mesma marca está, com a espécie anterior, em ${describeCaptures(foreign)}. Só o responsável pode corrigir; até lá, conta como outro animal.`,
        TIME_TO_READ_MS,
      )
    const agreed =
      own.length > 0 &&
      (await confirm({
        title: 'Corrigir também as outras capturas?',
        message: `A mesma marca está em ${describeCaptures(own)}. Com espécies diferentes, as capturas contam como animais diferentes. Corrigir para ${values.scientific_name}?`,
        confirmLabel: `Corrigir ${counted(own.length, 'captura')}`,
        cancelLabel: 'Manter como está',
      }))
    if (!agreed) return
    await correction
      .mutateAsync({
        ...values,
        scientific_name: String(values.scientific_name),
        host_ids: own.map(({ id }) => id),
        record_ids: [],
      })
      .then(
        ({ corrected }) => notifySuccess(`Espécie corrigida em mais ${counted(corrected, 'captura')}.`),
        (error: unknown) => notifyError(error, 'As outras capturas não foram corrigidas'),
      )
  }
}

interface Corrected {
  before: Capture
  changed: Capture & Partial<Record<(typeof RANKS)[number], string | null>>
}

/** Whether its species alone took the capture from its animal. A mark that changed too was another animal's all along. */
function leftItsAnimal({ before, changed }: Corrected): boolean {
  const after = { ...before, ...changed }
  return (
    isSameAnimal(before, { ...after, scientific_name: before.scientific_name }) &&
    !isSameAnimal(before, after)
  )
}

/** After a save, finds the captures that its hosts left behind, and asks once for each new species. */
export function useCarrySpecies(): (saved: readonly Corrected[]) => Promise<void> {
  const offerToCorrect = useOfferToCorrect()

  async function carry(group: readonly Corrected[]) {
    const others: Host[] = []
    for (const before of new Map(group.map(({ before }) => [animalId(before), before])).values()) {
      const captures = await call('hosts.captures', { mark: before.individual_mark ?? '' })
      others.push(...captures.filter((capture) => isSameAnimal(before, capture)))
    }
    const values = (['scientific_name', ...RANKS] as const).flatMap((name) => {
      const value = group[0]?.changed[name]
      return value === undefined ? [] : [[name, value] as const]
    })
    await offerToCorrect(others, Object.fromEntries(values))
  }

  return async (saved) => {
    const bySpecies = Map.groupBy(saved.filter(leftItsAnimal), ({ changed }) => changed.scientific_name)
    for (const group of bySpecies.values())
      await carry(group).catch((error: unknown) =>
        notifyError(error, 'As outras capturas não foram conferidas'),
      )
  }
}
