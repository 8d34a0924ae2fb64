import { Anchor, Badge, Button, Group, Paper, Stack, Table, Text, TextInput } from '@mantine/core'
import { useState } from 'react'
import { Link } from 'react-router-dom'
import { hasStatus } from '../../../electron/domain/app-error.ts'
import { type Conflict, CONFLICT_KINDS, type ConflictKind } from '../../../electron/domain/sync/schemas.ts'
import { animalLink } from '../../ui/animal-link.ts'
import { useAppStatePart } from '../../ui/app-state.ts'
import { confirm } from '../../ui/confirm.tsx'
import { formatInstant } from '../../ui/format.ts'
import { notifyError } from '../../ui/notify.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction, useInvalidate } from '../../ui/use-call.ts'
import { SYNCED } from './wording.ts'

/** A new animal with its tubes has dozens. */
const SHOWN_VALUES = 6

/** In the others, the animal may be one that only the field has. */
const OF_SHARED_ANIMAL: readonly ConflictKind[] = ['value', 'lab_id', 'position', 'overdrawn']

/** Where both sides can stay, if the field's takes another value. */
const OTHER_VALUE: Partial<Record<ConflictKind, { name: string; label: string }>> = {
  position: { name: 'box_position', label: 'Outra posição para o tubo do campo' },
  lab_id: { name: 'other_catalog_numbers', label: 'Outro ID para o animal do campo' },
}

const CONSEQUENCES: Partial<Record<ConflictKind, string>> = {
  position:
    'Veja onde o tubo do campo está de fato, informe essa posição e mantenha-o. Sem outra posição, o lado que não for mantido perde esta.',
  lab_id: 'O animal do campo entrou sem ID: dê-lhe outro e mantenha-o.',
  code: 'Mantendo o do campo, os dois ficam, e ele recebe códigos novos. Troque as etiquetas dele: as atuais são lidas como as do outro.',
  overdrawn: 'Para manter o do campo, corrija antes a quantidade do tubo.',
  revoked: 'Mantendo o do campo, o que conflitar com o laboratório vira outra divergência.',
}

/** A value can be typed again, but a whole animal's data would be gone with one click. */
async function mayDrop({ values, record }: Conflict): Promise<boolean> {
  if (!values.some(({ name, field }) => name === 'state' && field === 'Novo')) return true
  return confirm({
    title: 'Descartar o que veio do campo?',
    message: `O que foi cadastrado no campo para ${record} não entrará no banco do laboratório.`,
    confirmLabel: 'Descartar',
    danger: true,
  })
}

function SideHeading({ title, author }: { title: string; author: Conflict['lab_author'] }) {
  return (
    <Table.Th w="37%">
      {title}
      {author && (
        <Text size="xs" c="dimmed">
          {[author.user, formatInstant(author.at), author.workstation].filter(Boolean).join(' · ')}
        </Text>
      )}
    </Table.Th>
  )
}

export function DisputeCard({ dispute, onSettled }: { dispute: Conflict; onSettled(): void }) {
  const { uuid, kind, record, host_uuid, message, values, version, may_keep_field } = dispute
  const [whole, setWhole] = useState(false)
  const [other, setOther] = useState('')
  const invalidate = useInvalidate()
  const settle = useAction('sync.settle', {
    invalidates: SYNCED,
    onSuccess: onSettled,
    onError(error) {
      if (hasStatus(error, 404)) notifyError(error)
      if (hasStatus(error, 404, 409)) void invalidate(...SYNCED)
    },
  })
  const revoked = useAppStatePart(({ connection, field }) => connection.mode === 'field' && field?.revoked)
  const replaced = may_keep_field ? OTHER_VALUE[kind] : undefined
  const shown = whole ? values : values.slice(0, SHOWN_VALUES)
  const button = (keep: 'lab' | 'field', label: string) => (
    <Button
      size="xs"
      variant="default"
      loading={settle.isPending && settle.variables.keep === keep}
      disabled={revoked || settle.isPending || settle.isSuccess}
      onClick={async ({ detail }) => {
        // By a double click's second half, the next dispute has taken this one's place.
        if (detail > 1) return
        if (keep === 'lab' && !(await mayDrop(dispute))) return
        const given = keep === 'field' && replaced && other.trim() ? { [replaced.name]: other.trim() } : null
        settle.mutate({ uuid, keep, version, values: given })
      }}
    >
      {label}
    </Button>
  )
  return (
    <Paper component="li" withBorder p="sm" style={{ overflowWrap: 'anywhere' }}>
      <Stack gap={6}>
        <Group justify="space-between" gap="xs">
          {host_uuid && OF_SHARED_ANIMAL.includes(kind) ? (
            <Anchor component={Link} to={animalLink(host_uuid)} size="sm" fw={600}>
              {record}
            </Anchor>
          ) : (
            <Text size="sm" fw={600}>
              {record}
            </Text>
          )}
          <Badge color="yellow">{CONFLICT_KINDS[kind]}</Badge>
        </Group>
        <Text size="sm">
          {message} {revoked ? 'Só se decide no laboratório.' : may_keep_field && CONSEQUENCES[kind]}
        </Text>
        <Table layout="fixed" verticalSpacing={4} highlightOnHover={false}>
          <Table.Thead>
            <Table.Tr style={{ verticalAlign: 'top' }}>
              <Table.Th>O quê</Table.Th>
              <SideHeading title="No laboratório" author={dispute.lab_author} />
              <SideHeading title={`No campo (${dispute.copy})`} author={dispute.field_author} />
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {shown.map((value, at) => (
              <Table.Tr key={at}>
                <Table.Td>
                  {value.record !== (shown[at - 1]?.record ?? record) && (
                    <Text size="xs" c="dimmed">
                      {value.record}
                    </Text>
                  )}
                  {value.label}
                </Table.Td>
                <Table.Td>{value.lab_text || '—'}</Table.Td>
                <Table.Td>{value.field_text || '—'}</Table.Td>
              </Table.Tr>
            ))}
            <Table.Tr style={{ verticalAlign: 'bottom' }}>
              <Table.Td>
                {shown.length < values.length && (
                  <Button size="compact-xs" variant="subtle" onClick={() => setWhole(true)}>
                    Ver os {values.length} valores
                  </Button>
                )}
              </Table.Td>
              <Table.Td>{button('lab', 'Manter o do laboratório')}</Table.Td>
              <Table.Td>
                {replaced && (
                  <TextInput
                    size="xs"
                    mb={6}
                    label={replaced.label}
                    value={other}
                    onChange={(event) => setOther(event.currentTarget.value)}
                  />
                )}
                {may_keep_field ? (
                  button('field', 'Manter o do campo')
                ) : (
                  <Text size="xs" c="dimmed">
                    Espera o responsável pelo registro: só ele pode manter o do campo.
                  </Text>
                )}
              </Table.Td>
            </Table.Tr>
          </Table.Tbody>
        </Table>
        <ErrorAlert error={settle.error} />
      </Stack>
    </Paper>
  )
}
