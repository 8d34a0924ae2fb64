import { Box, Button, Group, Modal, Stack, Table } from '@mantine/core'
import { boxAddressSchema } from '../../../electron/domain/tubes/schemas.ts'
import { ErrorAlert } from '../../ui/states.tsx'
import { ChosenTubes } from './chosen-tubes.tsx'
import { PlacePicker, usePlace } from './place-picker.tsx'
import { type TubeDialogProps, useTubeAction } from './use-tube-action.tsx'

export default function MoveDialog({ tubes, onClose }: TubeDialogProps) {
  const many = tubes.length > 1
  const picker = usePlace(tubes.length, tubes, many ? undefined : boxAddressSchema.safeParse(tubes[0]).data)
  const { act, error, pending } = useTubeAction(tubes, onClose)
  const { place, positions } = picker
  const span = many ? `de ${positions[0]} a ${positions.at(-1)}` : `em ${positions[0]}`
  return (
    <Modal
      opened
      closeOnEscape={!picker.creating}
      size={many ? 1080 : 760}
      title={`Guardar ou mover ${many ? 'os tubos' : 'o tubo'}`}
      onClose={onClose}
    >
      <Stack gap="sm">
        <ChosenTubes tubes={tubes} />
        <Group align="flex-start" wrap="nowrap">
          <Stack gap="sm" flex={1} miw={0}>
            <PlacePicker picker={picker} cellHeight={32} />
          </Stack>
          {many && (
            <Box w={380} mah={400} tabIndex={0} style={{ overflowY: 'auto' }}>
              <Table
                stickyHeader
                fz="xs"
                data={{
                  head: ['Tubo', 'Vai para'],
                  body: tubes.map(({ code }, index) => [code, positions[index] ?? '—']),
                }}
              />
            </Box>
          )}
        </Group>
        <ErrorAlert error={error} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Cancelar
          </Button>
          <Button
            disabled={!place}
            loading={pending}
            onClick={() => place && act({ action: 'place', ...place })}
          >
            {place ? `Guardar ${span}` : picker.problem}
          </Button>
        </Group>
      </Stack>
    </Modal>
  )
}
