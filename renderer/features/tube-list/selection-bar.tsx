import { Button } from '@mantine/core'
import { MAX_PAGE_SIZE } from '../../../electron/domain/tube-list/filter.ts'
import { formatCount } from '../../ui/format.ts'
import { SelectionToolbar } from '../../ui/selection-toolbar.tsx'
import { useCall } from '../../ui/use-call.ts'
import { RequestButton } from '../shipments/request-button.tsx'
import { TubeActions } from '../tubes/tube-actions.tsx'
import { TubeOutputs } from './tube-outputs.tsx'

interface Props {
  ids: number[]
  /** How many of them are not among the rows on screen. */
  elsewhere: number
  onChange(ids: number[]): void
}

export function SelectionBar({ ids, elsewhere, onChange }: Props) {
  const chosen = { tubes: ids.join(',') }
  const read = useCall('tubes.page', { ...chosen, page_size: MAX_PAGE_SIZE }, { gcTime: 0 }).data?.results
  const byId = new Map(read?.map((tube) => [tube.id, tube]))
  // Positions are given in the order of the choice, which for scans is the order in the rack.
  const tubes = read && ids.flatMap((id) => byId.get(id) ?? [])
  const own = tubes?.filter((tube) => tube.is_owner) ?? []
  const others = tubes?.filter((tube) => !tube.is_owner) ?? []
  return (
    <SelectionToolbar count={ids.length} elsewhere={elsewhere} onClear={() => onChange([])}>
      {!tubes && (
        <Button size="xs" variant="default" loading>
          Ações
        </Button>
      )}
      {own.length > 0 && (
        <TubeActions
          tubes={own}
          label={others.length > 0 ? `Ações nos meus (${formatCount(own.length)})` : 'Ações'}
        />
      )}
      {others.length > 0 && <RequestButton tubes={others} />}
      <TubeOutputs chosen={chosen} suffix="seleção" disabled={false} />
    </SelectionToolbar>
  )
}
