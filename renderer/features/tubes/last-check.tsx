import { Anchor, Modal, Stack, Table, Text } from '@mantine/core'
import { useState } from 'react'
import { FINDING_LABELS, SETTLEMENT_LABELS } from '../../../electron/domain/storage/inventory.ts'
import type { BoxAddress } from '../../../electron/domain/tubes/schemas.ts'
import { counted, formatInstant } from '../../ui/format.ts'
import { useCall } from '../../ui/use-call.ts'

export function LastCheck({ address }: { address: BoxAddress }) {
  const check = useCall('storage.lastCheck', address).data?.check
  const [opened, setOpened] = useState(false)
  if (!check) return check === null && ' · Nunca conferida'
  const pending = check.findings.filter(({ settlement }) => settlement === 'pending').length
  return (
    <>
      {' · '}
      <Anchor component="button" inherit onClick={() => setOpened(true)}>
        Conferida em {formatInstant(check.checked_at)}
        {pending > 0 && `, com ${counted(pending, 'pendência')}`}
      </Anchor>
      <Modal
        opened={opened}
        size={820}
        title="Última conferência"
        data-read-only
        onClose={() => setOpened(false)}
      >
        <Stack gap="sm">
          <Text size="sm">
            Em {formatInstant(check.checked_at)}
            {check.checked_by && `, por ${check.checked_by}`}: {counted(check.right, 'tubo')} no lugar
            {check.findings.length === 0 ? ', e nenhum problema.' : '.'}
          </Text>
          {check.findings.length > 0 && (
            <Table
              data={{
                head: ['Posição', 'Código', 'Achado', 'O que foi feito'],
                body: check.findings.map(({ position, code, kind, settlement }) => [
                  position,
                  code,
                  FINDING_LABELS[kind],
                  SETTLEMENT_LABELS[settlement],
                ]),
              }}
            />
          )}
        </Stack>
      </Modal>
    </>
  )
}
