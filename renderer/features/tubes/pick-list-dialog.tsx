import { Box, Modal, Stack, Table, Text } from '@mantine/core'
import { PICK_LIST_COLUMNS, pickListRow } from '../../../electron/domain/tubes/pick-list.ts'
import type { TubeSource } from '../../../preload/channels/tubes.ts'
import { call } from '../../ui/call.ts'
import { counted } from '../../ui/format.ts'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { PrintButtons } from '../labels/print-buttons.tsx'

const PREVIEWED = 100

export default function PickListDialog({ source, onClose }: { source: TubeSource; onClose(): void }) {
  const query = useCall('tubes.pickList', source, { gcTime: 0 })
  return (
    <Modal opened size={1180} title="Lista de retirada" onClose={onClose}>
      <Stack gap="sm">
        <Loaded query={query}>
          {(tubes) =>
            tubes.length === 0 ? (
              <EmptyState
                title="Nenhum tubo disponível"
                description="Tubos esgotados ou enviados não entram na lista."
              />
            ) : (
              <>
                <Text size="sm">
                  {counted(tubes.length, 'tubo')}, na ordem dos freezers.
                  {'which' in source && ' Tubos esgotados ou enviados ficam de fora.'}
                  {tubes.length > PREVIEWED && ` Abaixo, os primeiros ${PREVIEWED}.`}
                </Text>
                <Box
                  role="region"
                  aria-label="Prévia da lista"
                  tabIndex={0}
                  mah="55vh"
                  style={{ overflowY: 'auto' }}
                >
                  <Table
                    fz="xs"
                    stickyHeader
                    verticalSpacing={4}
                    data={{ head: PICK_LIST_COLUMNS, body: tubes.slice(0, PREVIEWED).map(pickListRow) }}
                  />
                </Box>
              </>
            )
          }
        </Loaded>
        <PrintButtons
          disabled={!query.data?.length}
          print={(output, { signal }) => call('tubes.printPickList', { tubes: source, output }, { signal })}
          onClose={onClose}
        />
      </Stack>
    </Modal>
  )
}
