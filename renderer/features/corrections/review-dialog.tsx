import { Box, Button, Group, Modal, Stack, Text } from '@mantine/core'
import { useState } from 'react'
import { countRows } from '../../../electron/domain/changes/activity.ts'
import { type ChangeReply, REASON_MISSING } from '../../../electron/domain/changes/schemas.ts'
import { ChangesTable } from '../../ui/corrections/changes-table.tsx'
import { ReasonField } from '../../ui/corrections/reason-field.tsx'
import { formatCount } from '../../ui/format.ts'
import { ErrorAlert } from '../../ui/states.tsx'

interface ReviewDialogProps {
  preview: ChangeReply
  pending: boolean
  error: unknown
  onSave(reason: string): void
  onClose(): void
}

/** What the server's dry run would change, with the values that follow from the typed ones. */
export function ReviewDialog({ preview, pending, error, onSave, onClose }: ReviewDialogProps) {
  const [reason, setReason] = useState('')
  const [tried, setTried] = useState(false)
  const lacksReason = preview.needs_reason && reason.trim() === ''
  const total = Object.values(preview.updated).reduce((sum, count) => sum + count, 0)
  return (
    <Modal
      opened
      title="O que vai mudar"
      size={940}
      closeOnClickOutside={false}
      onClose={() => pending || onClose()}
    >
      <form
        noValidate
        onSubmit={(event) => {
          event.preventDefault()
          setTried(true)
          if (!lacksReason) onSave(reason)
        }}
      >
        <Stack gap="sm">
          <Text size="sm">
            {total === 0
              ? 'Nada muda.'
              : `A correção altera ${countRows(preview.updated)}. Nada foi gravado ainda.`}
            {preview.changes.length < total &&
              ` A lista mostra as ${formatCount(preview.changes.length)} primeiras linhas.`}
          </Text>
          <Box mah="42vh" tabIndex={0} style={{ overflowY: 'auto' }}>
            <ChangesTable rows={preview.changes} />
          </Box>
          <ReasonField
            data-autofocus
            required={preview.needs_reason}
            error={tried && lacksReason && REASON_MISSING}
            value={reason}
            onChange={setReason}
          />
          <ErrorAlert error={error} />
          <Group justify="flex-end" gap="xs">
            <Button variant="default" disabled={pending} onClick={onClose}>
              Voltar à grade
            </Button>
            <Button type="submit" loading={pending} disabled={total === 0}>
              Gravar correção
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  )
}
