import { Alert, Badge, Button, Group, Paper, Stack, Text } from '@mantine/core'
import { IconAlertTriangle, IconCircleCheck } from '@tabler/icons-react'
import {
  isClean,
  resultTitle,
  resultTotals,
  type SheetResult,
} from '../../../electron/domain/imports/result.ts'
import { counted } from '../../../electron/domain/counts.ts'
import type { StepProps } from './import-flow.ts'
import { SaveRefusedButton } from './save-refused-button.tsx'
import { ErrorList } from './validation-verdict.tsx'

function SheetPanel({ title, created, updated, errors, errorCount, skipped, skippedCount }: SheetResult) {
  return (
    <Paper component="section" aria-label={title} withBorder px="sm" py={8}>
      <Group gap="xs" mb={errorCount + skippedCount > 0 ? 6 : 0}>
        <Text size="sm" fw={600} mr="auto">
          {title}
        </Text>
        <Badge color="forest">{counted(created, 'criado')}</Badge>
        <Badge color="blue">{counted(updated, 'atualizado')}</Badge>
        {errorCount > 0 && <Badge color="red">{counted(errorCount, 'erro')}</Badge>}
        {skippedCount > 0 && <Badge color="gray">{counted(skippedCount, 'ignorado')}</Badge>}
      </Group>
      {errorCount > 0 && <ErrorList errors={errors} count={errorCount} />}
      {skippedCount > 0 && (
        <ErrorList errors={skipped} count={skippedCount} of={['linha ignorada', 'linhas ignoradas']} />
      )}
    </Paper>
  )
}

export function ResultStep({ flow, state, file, onClose }: StepProps & { onClose: () => void }) {
  const { result, report, comparison } = state
  if (!result) return null
  const clean = isClean(result)
  const isPartial = !clean && result.created + result.updated > 0
  const hasRefusedRows = report && !clean && (comparison?.kind === 'preview' || report.rows.refused > 0)
  return (
    <Stack component="section" aria-label="Resultado da importação" gap="xs">
      <Alert
        p="sm"
        color={clean ? 'forest' : result.failed ? 'red' : 'yellow'}
        icon={clean ? <IconCircleCheck size={18} /> : <IconAlertTriangle size={18} />}
        title={resultTitle(result)}
      >
        {file.name}
        {isPartial && ', importação parcialmente concluída'}: {resultTotals(result)}.
        {result.generalErrors.length > 0 && <ErrorList errors={result.generalErrors} />}
      </Alert>
      {result.sheets.map((sheet) => (
        <SheetPanel key={sheet.title} {...sheet} />
      ))}
      {(result.errorCount > 0 || result.failed) && (
        <Text size="sm" c="dimmed">
          Corrija os erros e importe de novo. Confira se os IDs citados (hospedeiro, amostra, alíquota)
          existem no arquivo ou no banco.
        </Text>
      )}
      <Group gap="xs" mt={4}>
        {hasRefusedRows && <SaveRefusedButton fileId={file.id} />}
        {!clean && (
          <Button variant="default" onClick={() => flow.reset()}>
            Importar outro arquivo
          </Button>
        )}
        <Button ml="auto" autoFocus onClick={onClose}>
          Concluir
        </Button>
      </Group>
    </Stack>
  )
}
