import type { Animal } from '../../../electron/domain/animals/schemas.ts'
import { AppError } from '../../../electron/domain/app-error.ts'
import { RANKS } from '../../../electron/domain/catalogue/host.ts'
import type { TypedForm } from '../../../electron/domain/deposit/drafts.ts'
import { pickTyped, toTypedForm } from '../../../electron/domain/deposit/typed-form.ts'
import { isSameAnimal, markInstitution } from '../../../electron/domain/hosts/animal.ts'
import type { Host } from '../../../electron/domain/hosts/schemas.ts'
import { fold } from '../../../electron/domain/text.ts'
import { useSession } from '../../ui/app-state.ts'
import { call } from '../../ui/call.ts'
import { OUTDATED } from '../../ui/form/use-extras.ts'
import { notifyError } from '../../ui/notify.tsx'
import { useInvalidate } from '../../ui/use-call.ts'
import { HostForm } from '../hosts/host-form.tsx'
import { Editor } from './editors.tsx'

/** What the animal takes with it. The date, the place and the measures are the new capture's own. */
const IDENTITY = ['scientific_name', 'sex', 'individual_mark', ...RANKS]

function startOf({ captures }: Animal, host: Host, institution: string): TypedForm {
  const own = captures.findLast((capture) => capture.host.is_owner)?.host
  const institution_code = own?.institution_code ?? institution
  const marker = markInstitution(host)
  return {
    ...pickTyped(toTypedForm('host', host), IDENTITY),
    institution_code,
    project: own?.project ?? '',
    mark_institution: host.individual_mark && fold(marker) !== fold(institution_code) ? marker : '',
  }
}

/** Where no band joins the new capture to the animal, a link does. */
async function link(saved: Host, { captures }: Animal): Promise<void> {
  if (!saved.uuid || captures.some(({ host }) => isSameAnimal(host, saved))) return
  // A link would take that other animal's captures along.
  if ((await call('records.animal', { uuid: saved.uuid })).captures.length > 1)
    throw new AppError('OTHER_ANIMAL', 'A anilha ou o microchip dela é de outro animal.')
  const own = captures.findLast(({ host }) => host.is_owner)?.host.uuid
  if (!own)
    throw new AppError(
      'NOT_OWNER',
      'Só a mesma anilha ou microchip liga capturas de responsáveis diferentes.',
    )
  await call('corrections.link', { host: saved.uuid, same_as: own })
}

export function NewRecapture({ animal, host }: { animal: Animal; host: Host }) {
  const { user } = useSession()
  const invalidate = useInvalidate()

  async function join(saved: Host): Promise<void> {
    await link(saved, animal).catch((error: unknown) =>
      notifyError(
        error,
        `A captura ${saved.other_catalog_numbers} foi salva, mas não ficou ligada a este animal`,
      ),
    )
    await invalidate(...OUTDATED)
  }

  return (
    <Editor name="recapture" title="Nova recaptura" draftAt={{ tab: 'hospedeiro' }}>
      {(close) => (
        <HostForm
          start={startOf(animal, host, user?.institution ?? '')}
          onSaved={(saved) => {
            close()
            void join(saved)
          }}
        />
      )}
    </Editor>
  )
}
