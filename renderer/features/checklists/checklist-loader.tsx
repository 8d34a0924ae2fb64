import { Alert, Button, Loader } from '@mantine/core'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import type { ChecklistChoice } from '../../../electron/domain/checklists/schemas.ts'
import type { FileHandle } from '../../../preload/channel.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { Panel } from '../../ui/page.tsx'
import { ErrorAlert, ErrorState, LoadingState } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { counted } from '../../../electron/domain/counts.ts'
import { ChecklistFindings } from './checklist-findings.tsx'
import { ChoiceFields } from './choice-fields.tsx'

/** Shows how a file will be read, lets the person correct that, and only then loads it. */
export function ChecklistLoader({ file, onClose }: { file: FileHandle; onClose: () => void }) {
  const [asked, setAsked] = useState<ChecklistChoice>({})
  const preview = useCall(
    'checklists.preview',
    { fileId: file.id, choice: asked },
    { placeholderData: keepPreviousData },
  )
  const load = useAction('checklists.load', {
    invalidates: ['checklists.sources', 'taxonomy.', 'pathogens.'],
    onSuccess({ created, updated }) {
      notifySuccess(
        `Lista carregada: ${counted(created, 'nome novo', 'nomes novos')} e ${counted(updated, 'atualizado', 'atualizados')}.`,
      )
      onClose()
    },
  })
  const { data } = preview

  return (
    <Panel
      title={file.name}
      description="Confira a aba e as colunas. Nada é gravado antes de você carregar a lista."
      actions={
        <>
          {data && preview.isFetching && <Loader size={16} />}
          <Button variant="default" disabled={load.isPending} onClick={onClose}>
            Cancelar
          </Button>
          <Button
            loading={load.isPending}
            disabled={!data || preview.isFetching || data.blocker !== null}
            onClick={() => data && load.mutate({ fileId: file.id, choice: data.choice })}
          >
            Carregar lista
          </Button>
        </>
      }
    >
      <ErrorAlert error={load.error} />
      {preview.isPending && <LoadingState label="Lendo o arquivo..." height={200} />}
      {preview.isError && (
        <ErrorState title="Não foi possível ler a lista" error={preview.error} onRetry={preview.refetch} />
      )}
      {data && (
        <>
          <ChoiceFields preview={data} choice={{ ...data.choice, ...asked }} onChange={setAsked} />
          {data.blocker && (
            <Alert color="yellow" p="sm">
              {data.blocker}
            </Alert>
          )}
          <ChecklistFindings preview={data} />
        </>
      )}
    </Panel>
  )
}
