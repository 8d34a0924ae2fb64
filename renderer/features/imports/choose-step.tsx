import { Button, Group, Stack, Text, ThemeIcon } from '@mantine/core'
import { IconFileUpload, IconHistory, IconWand } from '@tabler/icons-react'
import { useState, type DragEvent } from 'react'
import { ASSISTANT_EXTENSIONS, hasExtension } from '../../../electron/domain/imports/file-choice.ts'
import { IMPORTS_CAPABILITY } from '../../../electron/domain/imports/jobs.ts'
import type { FileHandle } from '../../../preload/channel.ts'
import { useCapability } from '../../ui/app-state.ts'
import { call, droppedFile } from '../../ui/call.ts'
import { notifyError } from '../../ui/notify.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { TemplateButton } from '../exports/template-button.tsx'
import type { FlowState, ImportFlow } from './import-flow.ts'
import classes from './imports.module.css'
import { FileHeading, ProgressLine } from './parts.tsx'

interface ChooseStepProps {
  flow: ImportFlow
  state: FlowState
  onShowHistory: () => void
}

export function ChooseStep({ flow, state: { file, work, error }, onShowHistory }: ChooseStepProps) {
  const hasHistory = useCapability(IMPORTS_CAPABILITY)
  const [over, setOver] = useState(false)

  function take(choice: Promise<FileHandle | null>): void {
    choice.then((chosen) => chosen && flow.start(chosen)).catch(notifyError)
  }

  function onDrag(event: DragEvent): void {
    event.preventDefault()
    event.stopPropagation()
    setOver(event.type === 'dragover')
    if (event.type !== 'drop') return
    const [dropped, ...others] = event.dataTransfer.files
    if (others.length > 0) notifyError('Solte um arquivo de cada vez.')
    else if (dropped) take(droppedFile(dropped))
  }

  const isRefused = error?.code === 'INVALID_FILE_TYPE' || error?.code === 'FILE_TOO_LARGE'
  const suitsAssistant =
    file && error?.code === 'INVALID_FILE_TYPE' && hasExtension(file.name, ASSISTANT_EXTENSIONS)

  return (
    <Stack gap="sm">
      <Stack
        role="group"
        aria-label="Arquivo a importar"
        className={classes.dropZone}
        align="center"
        gap={6}
        mod={{ over }}
        onDragOver={onDrag}
        onDragLeave={onDrag}
        onDrop={onDrag}
      >
        <ThemeIcon size={48} radius="xl" variant="light">
          <IconFileUpload size={26} stroke={1.6} />
        </ThemeIcon>
        <Text fw={600}>Arraste a planilha para cá</Text>
        <Text size="sm" c="dimmed" ta="center" maw={560}>
          Serve o template ou a planilha que o laboratório já usa, em .xlsx ou .xls, de até 50MB. Você confere
          tudo antes de gravar, e o seu arquivo não é alterado.
        </Text>
        <Button mt={6} data-autofocus onClick={() => take(call('imports.chooseFile'))}>
          Escolher arquivo
        </Button>
      </Stack>

      {file && (
        <FileHeading name={file.name}>
          {error && !isRefused && (
            <Button variant="default" size="xs" onClick={() => flow.retry()}>
              Tentar novamente
            </Button>
          )}
        </FileHeading>
      )}
      {work && <ProgressLine {...work} onCancel={() => flow.cancel()} />}
      <ErrorAlert error={error?.message} />
      {suitsAssistant && (
        <Group justify="space-between" gap="xs">
          <Text size="sm">
            O assistente de mapeamento lê .ods, .xlsm, .xlsb, .csv, .tsv e o .zip de uma exportação.
          </Text>
          <Button
            variant="light"
            leftSection={<IconWand size={16} />}
            onClick={() => void flow.start(file, true)}
          >
            Abrir no assistente de mapeamento
          </Button>
        </Group>
      )}

      <Group justify="space-between">
        <TemplateButton />
        {hasHistory && (
          <Button
            variant="default"
            disabled={work !== null}
            leftSection={<IconHistory size={16} />}
            onClick={onShowHistory}
          >
            Histórico de importações
          </Button>
        )}
      </Group>
    </Stack>
  )
}
