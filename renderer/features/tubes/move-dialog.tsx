import { Button, Group, Modal, Select, Stack, Text } from '@mantine/core'
import { useState } from 'react'
import { boxKey } from '../../../electron/domain/catalogue/identifiers.ts'
import { describePlace, nextFreePosition } from '../../../electron/domain/tubes/grid.ts'
import {
  type BoxAddress,
  boxAddressSchema,
  type BoxContents,
} from '../../../electron/domain/tubes/schemas.ts'
import { describeLocation } from '../../../electron/domain/tubes/whereabouts.ts'
import { ErrorAlert, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { BoxDialog } from './box-dialog.tsx'
import { BoxGrid } from './box-grid.tsx'
import { type TubeDialogProps, useTubeAction } from './use-tube-action.ts'

function ChoosePosition({ contents, tube, onClose }: TubeDialogProps & { contents: BoxContents }) {
  const taken = new Set(contents.tubes.map((other) => other.box_position))
  const [position, setPosition] = useState(() => nextFreePosition(contents.box, taken))
  const { act, error, pending } = useTubeAction(tube, onClose)
  const free = position !== null && !taken.has(position)
  return (
    <>
      <BoxGrid contents={contents} selected={position} onSelect={setPosition} cellHeight={32} />
      <ErrorAlert error={error} />
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onClose}>
          Cancelar
        </Button>
        <Button
          disabled={!free}
          loading={pending}
          onClick={() => free && act({ action: 'place', ...contents.box, box_position: position })}
        >
          {free ? `Guardar em ${position}` : 'Escolha uma posição livre'}
        </Button>
      </Group>
    </>
  )
}

function ChosenBox({ address, ...props }: TubeDialogProps & { address: BoxAddress }) {
  const contents = useCall('tubes.box', address, { staleTime: 0, gcTime: 0 })
  return <Loaded query={contents}>{(data) => <ChoosePosition contents={data} {...props} />}</Loaded>
}

export default function MoveDialog({ tube, onClose }: TubeDialogProps) {
  const boxes = useCall('tubes.boxes', undefined)
  const [address, setAddress] = useState(boxAddressSchema.safeParse(tube).data)
  const [creating, setCreating] = useState(false)
  if (creating)
    return (
      <BoxDialog
        near={address}
        onClose={() => setCreating(false)}
        onSaved={(saved) => {
          setAddress(saved)
          setCreating(false)
        }}
      />
    )
  return (
    <Modal opened size={760} title="Guardar ou mover o tubo" onClose={onClose}>
      <Stack gap="sm">
        <Text size="sm">
          <strong>{tube.code}</strong> · Agora: {describeLocation(tube)}
        </Text>
        <Group align="flex-end" gap="xs">
          <Select
            flex={1}
            label="Caixa"
            placeholder="Escolha a caixa"
            searchable
            allowDeselect={false}
            limit={100}
            nothingFoundMessage="Nenhuma caixa encontrada"
            error={boxes.error?.message}
            data={boxes.data?.map((box) => ({
              value: boxKey(box) ?? '',
              label: `${describePlace(box)} (livres: ${box.rows * box.columns - box.used})`,
            }))}
            value={address ? boxKey(address) : null}
            onChange={(key) =>
              setAddress(boxAddressSchema.safeParse(boxes.data?.find((box) => boxKey(box) === key)).data)
            }
          />
          <Button variant="default" onClick={() => setCreating(true)}>
            Nova caixa
          </Button>
        </Group>
        {address && <ChosenBox key={boxKey(address)} address={address} tube={tube} onClose={onClose} />}
      </Stack>
    </Modal>
  )
}
