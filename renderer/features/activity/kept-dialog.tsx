import { Box, Button, Group, Modal, Stack, Table, Text } from '@mantine/core'
import type { UndoReply } from '../../../electron/domain/changes/schemas.ts'
import { counted, formatCount } from '../../ui/format.ts'

/** What an undo left as it was, and why. */
export function KeptDialog({ reply, onClose }: { reply: UndoReply; onClose(): void }) {
  const { undone, kept, kept_count } = reply
  return (
    <Modal opened title={undone > 0 ? 'Desfeito em parte' : 'Nada foi desfeito'} size={720} onClose={onClose}>
      <Stack gap="sm">
        <Text size="sm">
          {kept_count === 0
            ? 'Os registros já estão como antes desta alteração.'
            : `${counted(kept_count, 'registro ficou como está', 'registros ficaram como estão')}.`}
          {kept.length < kept_count && ` A lista mostra os ${formatCount(kept.length)} primeiros.`}
        </Text>
        {kept.length > 0 && (
          <Box mah="50vh" tabIndex={0} style={{ overflowY: 'auto' }}>
            <Table
              stickyHeader
              fz="sm"
              data={{
                head: ['Registro', 'Por quê'],
                body: kept.map(({ record, reason }) => [record, reason]),
              }}
            />
          </Box>
        )}
        <Group justify="flex-end">
          <Button data-autofocus onClick={onClose}>
            Entendi
          </Button>
        </Group>
      </Stack>
    </Modal>
  )
}
