import { Badge, Button, Group, NativeSelect, Paper, Text } from '@mantine/core'
import { IconArrowRight, IconPlus } from '@tabler/icons-react'
import { termLabel } from '../../../electron/domain/catalogue/vocabularies.ts'
import { type Host, hostLabel } from '../../../electron/domain/hosts/schemas.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import type { Sample } from '../../../electron/domain/samples/schemas.ts'
import { useCall } from '../../ui/use-call.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'

interface HostBarProps {
  host: Host
  sampleId?: number
  /** Null starts a new one. */
  onOpenSample(id: number | null): void
  onNextHost(): void
}

/** Says whose sample is being typed, and leads to the next sample or the next host. */
export function HostBar({ host, sampleId, onOpenSample, onNextHost }: HostBarProps) {
  const { sample_type: types } = useVocabularies()
  const samples = useCall('samples.ofHost', { id: host.id })
  const { status } = useCall('hosts.status', { id: host.id }).data ?? host

  const describe = (sample: Sample) =>
    [
      sample.material_sample_id?.replace(/^.*-Sample-/, 'Amostra '),
      termLabel(types, sample.material_sample ?? ''),
      sample.body_part,
      sample.event_date && formatDate(sample.event_date),
    ]
      .filter(Boolean)
      .join(' · ')

  return (
    <Paper component="section" aria-label="Hospedeiro em uso" withBorder px="md" py={6} mb={6}>
      <Group gap="xs">
        <Text size="sm" fw={600}>
          {hostLabel(host)}
        </Text>
        <Text size="sm" c="dimmed">
          {host.catalog_number}
        </Text>
        <Badge color={status.code === 'completo' ? 'green' : 'yellow'} mr="auto">
          {status.label}
        </Badge>
        {samples.error && (
          <Text size="xs" c="red">
            {samples.error.message}
          </Text>
        )}
        {!!samples.data?.length && (
          <NativeSelect
            size="xs"
            maw={440}
            aria-label="Amostras deste hospedeiro"
            data={[
              ...samples.data.map((sample) => ({ value: String(sample.id), label: describe(sample) })),
              { value: '', label: `Nova amostra (já tem ${samples.data.length})` },
            ]}
            value={sampleId ?? ''}
            onChange={(event) => onOpenSample(Number(event.currentTarget.value) || null)}
          />
        )}
        {sampleId && (
          <Button
            size="xs"
            variant="default"
            leftSection={<IconPlus size={14} />}
            onClick={() => onOpenSample(null)}
          >
            Outra amostra
          </Button>
        )}
        <Button size="xs" variant="default" rightSection={<IconArrowRight size={14} />} onClick={onNextHost}>
          Próximo hospedeiro
        </Button>
      </Group>
    </Paper>
  )
}
