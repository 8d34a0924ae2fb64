import { Button, Group, Stack } from '@mantine/core'
import { IconWand } from '@tabler/icons-react'
import type { StepProps } from './import-flow.ts'
import { FileHeading, FlowMessages, ProgressLine } from './parts.tsx'
import { ValidationVerdict } from './validation-verdict.tsx'

/** A file that goes to a base server as it is. */
export function UploadStep({ flow, state, file }: StepProps) {
  const { work, comparison } = state
  const validation = comparison?.kind === 'validation' ? comparison : null
  return (
    <Stack gap="sm">
      <FileHeading name={file.name} detail="O arquivo é conferido e importado pelo servidor.">
        <Button variant="default" size="xs" disabled={work?.task === 'import'} onClick={() => flow.reset()}>
          Trocar arquivo
        </Button>
      </FileHeading>
      <FlowMessages state={state} />
      {validation && <ValidationVerdict {...validation} />}
      {work ? (
        <ProgressLine {...work} onCancel={() => flow.cancel()} />
      ) : (
        <Group gap="xs">
          <Button
            variant="default"
            mr="auto"
            leftSection={<IconWand size={16} />}
            onClick={() => void flow.start(file, true)}
          >
            Mapear ou corrigir aqui
          </Button>
          {!validation && (
            <Button variant="default" onClick={() => flow.retry()}>
              Conferir de novo
            </Button>
          )}
          <Button disabled={!validation?.valid} onClick={() => void flow.commit(false)}>
            Importar
          </Button>
        </Group>
      )}
    </Stack>
  )
}
