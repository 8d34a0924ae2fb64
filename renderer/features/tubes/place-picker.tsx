import { Button, Group, Select } from '@mantine/core'
import { useState } from 'react'
import { boxKey } from '../../../electron/domain/catalogue/identifiers.ts'
import { describePlace, freePositionsFrom, nextFreePosition } from '../../../electron/domain/tubes/grid.ts'
import { type BoxAddress, boxAddressSchema } from '../../../electron/domain/tubes/schemas.ts'
import { Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { BoxDialog } from './box-dialog.tsx'
import { BoxGrid } from './box-grid.tsx'

const NO_BOX: BoxAddress = { freezer: '', rack: null, box: '' }

/** A box, and a position in it for each of `count` tubes. Those that are `moving` leave theirs free. */
export function usePlace(count: number, moving: readonly { id: number }[] = [], initial?: BoxAddress) {
  const [address, setAddress] = useState(initial)
  const [chosen, setChosen] = useState<string | null>(null)
  const [creating, setCreating] = useState(false)
  const contents = useCall('tubes.box', address ?? NO_BOX, {
    enabled: Boolean(address),
    staleTime: 0,
    gcTime: 0,
  })
  const { box, tubes = [] } = (address && contents.data) ?? {}
  const leaving = new Set<unknown>(moving.map(({ id }) => id))
  const taken = new Set(tubes.filter(({ id }) => !leaving.has(id)).map((tube) => tube.box_position))
  const start =
    chosen ?? (box ? nextFreePosition(box, new Set(tubes.map((tube) => tube.box_position))) : null)
  const positions = box && start && !taken.has(start) ? freePositionsFrom(box, taken, start, count) : []
  return {
    address,
    contents,
    start,
    positions,
    /** Null until every tube has a position. The positions shown are the ones sent, so no tube lands elsewhere unseen. */
    place:
      address && start && positions.length === count ? { ...address, box_position: start, positions } : null,
    problem:
      positions.length === 0
        ? 'Escolha uma posição livre'
        : `A partir de ${start} só cabem ${positions.length}`,
    /** The dialog of a new box is open, and Escape is for that one alone. */
    creating,
    setCreating,
    choose: setChosen,
    chooseBox(next: BoxAddress | undefined): void {
      setAddress(next)
      setChosen(null)
    },
  }
}

interface Props {
  picker: ReturnType<typeof usePlace>
  optional?: boolean
  cellHeight: number
}

export function PlacePicker({ picker, optional = false, cellHeight }: Props) {
  const { address, chooseBox, creating, setCreating } = picker
  const boxes = useCall('tubes.boxes', undefined)
  return (
    <>
      <Group align="flex-end" gap="xs">
        <Select
          flex={1}
          label="Caixa"
          placeholder={optional ? 'Fora de caixa' : 'Escolha a caixa'}
          searchable
          allowDeselect={optional}
          limit={100}
          nothingFoundMessage="Nenhuma caixa encontrada"
          error={boxes.error?.message}
          data={boxes.data?.map((box) => ({
            value: boxKey(box) ?? '',
            label: `${describePlace(box)} (livres: ${box.rows * box.columns - box.used})`,
          }))}
          value={address ? boxKey(address) : null}
          onChange={(key) =>
            chooseBox(boxAddressSchema.safeParse(boxes.data?.find((box) => boxKey(box) === key)).data)
          }
        />
        <Button variant="default" onClick={() => setCreating(true)}>
          Nova caixa
        </Button>
      </Group>
      {address && (
        <Loaded query={picker.contents}>
          {(contents) => (
            <BoxGrid
              contents={contents}
              selected={picker.start}
              onSelect={picker.choose}
              cellHeight={cellHeight}
            />
          )}
        </Loaded>
      )}
      {creating && (
        <BoxDialog
          near={address}
          onClose={() => setCreating(false)}
          onSaved={(saved) => {
            chooseBox(saved)
            setCreating(false)
          }}
        />
      )}
    </>
  )
}
