import { Button, Paper, Table, Text } from '@mantine/core'
import { IconArrowBackUp, IconTrash } from '@tabler/icons-react'
import { termLabel } from '../../../electron/domain/catalogue/vocabularies.ts'
import { formatInstant } from '../../ui/format.ts'
import { notifyError, notifySuccess } from '../../ui/notify.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { Pager } from './pager.tsx'
import classes from './records.module.css'

const HEAD = ['ID', 'ID Hospedeiro', 'Espécie', 'O que foi removido', 'Removido em', 'Ações']

export default function BinList({ page, onPage }: { page: number; onPage: (page: number) => void }) {
  const vocabularies = useVocabularies()
  const query = useCall('records.bin', { page })
  const restore = useAction('records.restore', {
    invalidates: ['records.'],
    onSuccess() {
      notifySuccess('Registro restaurado com sucesso!')
      if (page > 1 && query.data?.results.length === 1) onPage(page - 1)
    },
    onError: (error) => notifyError(error, 'Erro ao restaurar registro'),
  })

  return (
    <Loaded query={query}>
      {({ results, count, total_pages }) => {
        if (count === 0) {
          return (
            <EmptyState
              icon={IconTrash}
              title="A lixeira está vazia"
              description="Os registros que você remover ficam aqui, com suas alíquotas e diagnósticos, até serem restaurados."
            />
          )
        }
        const body = results.map((item) => [
          item.code,
          item.other_catalog_numbers ?? '—',
          <em key="species">{item.scientific_name}</em>,
          item.kind === 'host'
            ? 'Hospedeiro, com as amostras que tinha'
            : `Amostra: ${termLabel(vocabularies.sample_type, item.material_sample ?? '')}`,
          formatInstant(item.deleted_at),
          <Button
            key="restore"
            variant="default"
            size="compact-xs"
            aria-label={`Restaurar ${item.code}`}
            leftSection={<IconArrowBackUp size={14} />}
            disabled={restore.isPending}
            onClick={() => restore.mutate({ kind: item.kind, id: item.id })}
          >
            Restaurar
          </Button>,
        ])
        return (
          <>
            <Text size="sm" c="dimmed">
              O que está na lixeira não aparece em buscas, estatísticas nem exportações, e mantém os seus
              números.
            </Text>
            <Paper withBorder>
              <Table aria-label="Lixeira" className={classes.table} data={{ head: HEAD, body }} />
            </Paper>
            <Pager
              page={page}
              shown={results.length}
              total={count}
              hasNext={page < total_pages}
              noun="registro"
              onChange={onPage}
            />
          </>
        )
      }}
    </Loaded>
  )
}
