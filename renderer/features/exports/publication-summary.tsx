import { Button, Paper, Stack, Text } from '@mantine/core'
import type { Standard } from '../../../electron/domain/exports/formats.ts'
import { missingFor, type Publication } from '../../../electron/domain/exports/publication.ts'
import { ROUNDING_LABELS } from '../../../electron/domain/exports/rounding.ts'

function describeRounding({ roundTo, roundedTaxa: { length } }: Publication): string {
  if (roundTo === null) return 'Coordenadas exatas.'
  const extent =
    length === 0
      ? 'todos os registros'
      : length === 1
        ? '1 espécie ou gênero'
        : `${length} espécies ou gêneros`
  return `Coordenadas arredondadas para ${ROUNDING_LABELS[roundTo]} em ${extent}.`
}

export function PublicationSummary({
  standard,
  publication,
  onEdit,
}: {
  standard: Standard
  publication: Publication
  onEdit: () => void
}) {
  const name =
    standard === 'arctos' ? `${publication.guidPrefix}, acesso ${publication.accession}` : publication.title
  return (
    <Paper withBorder p="sm" mt={4}>
      <Stack gap={4} align="flex-start">
        <Text size="sm" fw={600} lineClamp={1}>
          {missingFor(standard, publication).length > 0
            ? 'Este formato pede alguns dados, uma só vez.'
            : name}
        </Text>
        <Text size="sm" c="dimmed">
          {describeRounding(publication)}
        </Text>
        <Button variant="default" size="xs" onClick={onEdit}>
          Dados da publicação
        </Button>
      </Stack>
    </Paper>
  )
}
