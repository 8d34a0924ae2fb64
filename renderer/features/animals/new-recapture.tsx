import type { Animal } from '../../../electron/domain/animals/schemas.ts'
import { RANKS } from '../../../electron/domain/catalogue/host.ts'
import type { TypedForm } from '../../../electron/domain/deposit/drafts.ts'
import { pickTyped, toTypedForm } from '../../../electron/domain/deposit/typed-form.ts'
import { markInstitution } from '../../../electron/domain/hosts/animal.ts'
import type { Host } from '../../../electron/domain/hosts/schemas.ts'
import { fold } from '../../../electron/domain/text.ts'
import { useSession } from '../../ui/app-state.ts'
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

export function NewRecapture({ animal, host }: { animal: Animal; host: Host }) {
  const { user } = useSession()
  return (
    <Editor name="recapture" title="Nova recaptura" draftAt={{ tab: 'hospedeiro' }}>
      {(close) => <HostForm start={startOf(animal, host, user?.institution ?? '')} onSaved={close} />}
    </Editor>
  )
}
