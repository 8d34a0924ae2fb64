import { Button, Checkbox, Group, Select, Text } from '@mantine/core'
import { useState } from 'react'
import { entitiesOf, type SheetMapping } from '../../../../electron/domain/imports/mapping.ts'
import { missingTargets } from '../../../../electron/domain/imports/missing.ts'
import { withRules } from '../../../../electron/domain/imports/rules.ts'
import { counted } from '../../../../electron/domain/counts.ts'
import { notifyError, notifySaved, notifySuccess } from '../../../ui/notify.tsx'
import { EmptyState, Loaded } from '../../../ui/states.tsx'
import { useAction, useCall } from '../../../ui/use-call.ts'
import type { StepProps } from '../import-flow.ts'
import classes from '../imports.module.css'
import { FileHeading, FlowMessages, ProgressLine } from '../parts.tsx'
import { SheetEditor } from './sheet-editor.tsx'

const ORIGINS = {
  template: 'A planilha segue o template. Mude só o que precisar.',
  guessed: 'A planilha não segue o template. Confira o que entendemos de cada coluna.',
  saved: 'Reconhecemos os cabeçalhos e usamos o seu último mapeamento. Confira se ele ainda vale.',
}

function readiness(sheets: SheetMapping[]): { ready: boolean; text: string } {
  const active = sheets.filter((sheet) => !sheet.skip && entitiesOf(sheet).length > 0)
  if (active.length === 0) return { ready: false, text: 'Indique o que ao menos uma coluna contém.' }
  const lacking = active.find((sheet) => missingTargets(sheet).length > 0)
  if (!lacking)
    return { ready: true, text: 'Nada é gravado agora: o próximo passo mostra o que será importado.' }
  const labels = missingTargets(lacking).map(({ field }) => field.label)
  return { ready: true, text: `Na aba "${lacking.name}" ainda falta: ${labels.join(', ')}.` }
}

export function MappingStep({ flow, state, file, onChangeFile }: StepProps & { onChangeFile: () => void }) {
  const { mapping, opened, work } = state
  const fileId = file.id
  const [chosen, setChosen] = useState<string | null>(null)
  const sheets = mapping?.sheets ?? []
  const sheet = sheets.find(({ name }) => name === chosen) ?? sheets.find(({ skip }) => !skip) ?? sheets[0]
  const at = { fileId, sheet: sheet?.name ?? '', headerRow: sheet?.headerRow ?? 1 }
  const outline = useCall('imports.outline', at, { staleTime: Infinity, gcTime: 0 })

  function replaceSheet(changed: SheetMapping): void {
    const current = flow.state().mapping
    if (!current) return
    setChosen(changed.name)
    flow.editMapping({
      ...current,
      sheets: current.sheets.map((each) => (each.name === changed.name ? changed : each)),
    })
  }

  const onError = (error: unknown) => notifyError(error)
  const guessAll = useAction('imports.guess', { onSuccess: (guess) => flow.editMapping(guess), onError })
  const guessSheet = useAction('imports.guessSheet', {
    onSuccess: (guess) =>
      replaceSheet({ ...guess, fixed: sheet?.fixed ?? {}, numberRows: sheet?.numberRows }),
    onError,
  })
  const save = useAction('imports.saveMapping', {
    onSuccess: (saved) => saved && notifySaved(saved),
    onError,
  })
  const load = useAction('imports.loadMapping', {
    onSuccess(loaded) {
      if (!loaded) return
      flow.editMapping(loaded)
      notifySuccess('Mapeamento carregado.')
    },
    onError,
  })

  if (!mapping || !opened || !sheet) return null
  const { ready, text } = readiness(sheets)
  const headerRows = (outline.data?.top ?? []).map(({ number, cells }) => ({
    value: String(number),
    label: `Linha ${number}: ${cells.filter(Boolean).join(', ').slice(0, 70)}`,
  }))

  return (
    <div className={classes.workspace}>
      <FileHeading name={file.name} detail={ORIGINS[opened.origin]}>
        {opened.origin === 'saved' && (
          <Button variant="default" size="xs" onClick={() => guessAll.mutate({ fileId })}>
            Recomeçar do zero
          </Button>
        )}
        <Button variant="default" size="xs" onClick={() => load.mutate({ fileId })}>
          Carregar mapeamento
        </Button>
        <Button
          variant="default"
          size="xs"
          onClick={() => save.mutate({ fileId, mapping: withRules(mapping, state.fixes) })}
        >
          Salvar mapeamento
        </Button>
        <Button variant="default" size="xs" onClick={onChangeFile}>
          Trocar arquivo
        </Button>
      </FileHeading>
      <FlowMessages state={state} />

      <Group gap="sm" align="flex-end" wrap="nowrap">
        {sheets.length > 1 && (
          <Select
            size="xs"
            w={280}
            label={`Aba (${sheets.filter(({ skip }) => !skip).length} de ${sheets.length} a importar)`}
            allowDeselect={false}
            data={sheets.map(({ name, skip }) => ({
              value: name,
              label: skip ? `${name} (não importada)` : name,
            }))}
            value={sheet.name}
            onChange={setChosen}
          />
        )}
        <Select
          size="xs"
          w={420}
          label="Linha do cabeçalho"
          allowDeselect={false}
          data={headerRows}
          value={String(sheet.headerRow)}
          onChange={(row) => row && guessSheet.mutate({ ...at, headerRow: Number(row) })}
        />
        {(sheets.length > 1 || sheet.skip) && (
          <Checkbox
            mb={5}
            label="Importar esta aba"
            checked={!sheet.skip}
            onChange={(event) => replaceSheet({ ...sheet, skip: !event.currentTarget.checked })}
          />
        )}
        {outline.data && (
          <Text size="sm" c="dimmed" ml="auto" mb={4}>
            {counted(outline.data.rows, 'linha')}, {counted(outline.data.columns.length, 'coluna')}
          </Text>
        )}
      </Group>

      <div className={classes.split}>
        {sheet.skip ? (
          <div className={classes.pane} style={{ flex: 1 }}>
            <EmptyState
              title="Esta aba não será importada"
              description='Marque "Importar esta aba" para mapear as colunas dela.'
            />
          </div>
        ) : outline.data ? (
          <SheetEditor
            key={`${sheet.name}:${sheet.headerRow}`}
            fileId={fileId}
            sheet={sheet}
            outline={outline.data}
            onChange={replaceSheet}
          />
        ) : (
          <div style={{ flex: 1 }}>
            <Loaded query={outline}>{() => null}</Loaded>
          </div>
        )}
      </div>

      <Group gap="xs" wrap="nowrap" mih={36}>
        {work ? (
          <ProgressLine {...work} onCancel={() => flow.cancel()} />
        ) : (
          <>
            <Text size="sm" c="dimmed" flex={1}>
              {text}
            </Text>
            {state.error?.code === 'SHEET_WORKER_DIED' && (
              <Button variant="default" onClick={() => flow.retry()}>
                Abrir o arquivo de novo
              </Button>
            )}
            <Button disabled={!ready || guessAll.isPending} onClick={() => void flow.review()}>
              Conferir os dados
            </Button>
          </>
        )}
      </Group>
    </div>
  )
}
