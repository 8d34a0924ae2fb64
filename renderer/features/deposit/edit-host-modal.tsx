import { Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { HostForm } from '../hosts/host-form.tsx'
import { DraftLink } from '../../ui/form/use-form-draft.ts'
import { EditModal } from './edit-modal.tsx'
import { depositLink } from '../../ui/deposit-links.ts'

/** Corrects a host that has no sample, and so no record to edit. */
export function EditHostModal({ hostId, onClose }: { hostId: number; onClose(): void }) {
  const host = useCall('hosts.read', { id: hostId })
  return (
    <EditModal title="Editar Hospedeiro" subtitle={host.data?.catalog_number ?? undefined} onClose={onClose}>
      <DraftLink value={depositLink({ hostId, tab: 'hospedeiro' })}>
        <Loaded query={host}>{(data) => <HostForm key={data.id} host={data} onSaved={onClose} />}</Loaded>
      </DraftLink>
    </EditModal>
  )
}
