import { Paper, Stack } from '@mantine/core'
import { IconChecks } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import { useOnCopy } from '../../ui/app-state.ts'
import { call } from '../../ui/call.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { Page } from '../../ui/page.tsx'
import { Pager } from '../../ui/pager.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { DisputeCard } from './dispute-card.tsx'

const PAGE_SIZE = 20

export default function DisputesPage() {
  const onCopy = useOnCopy()
  const [page, setPage] = useState(1)
  const disputes = useCall(
    'sync.conflicts',
    { page, page_size: PAGE_SIZE },
    { placeholderData: keepPreviousData, gcTime: 0 },
  )
  const { refetch } = disputes
  const open = useCall('sync.status', undefined).data?.conflicts ?? 0
  // New ones go at the end, and move nothing.
  const lacksSome = open > (disputes.data?.count ?? open)
  useEffect(() => {
    if (lacksSome) void refetch()
  }, [lacksSome, open, refetch])
  const pages = Math.max(1, Math.ceil((disputes.data?.count ?? Infinity) / PAGE_SIZE))
  if (page > pages) setPage(pages)

  function onSettled(): void {
    notifySuccess(onCopy ? 'Decisão guardada. Ela vale a partir da sincronização.' : 'Divergência resolvida.')
    // The banner tells of a lab that is out of reach.
    if (onCopy) call('field.sync').catch(() => undefined)
  }

  return (
    <Page
      title="Divergências"
      description="O que o campo e o laboratório fizeram de modo diferente. Todo o resto já foi sincronizado."
      width={1000}
    >
      <Loaded query={disputes}>
        {({ results, count }) =>
          count === 0 ? (
            <Paper withBorder>
              <EmptyState
                icon={IconChecks}
                title="Nenhuma divergência"
                description="Nada espera uma decisão sua."
              />
            </Paper>
          ) : (
            <>
              <Stack
                component="ol"
                aria-label="Divergências"
                gap="xs"
                m={0}
                p={0}
                style={{ listStyle: 'none' }}
              >
                {results.map((dispute) => (
                  <DisputeCard key={dispute.uuid} dispute={dispute} onSettled={onSettled} />
                ))}
              </Stack>
              <Pager total={pages} page={page} onChange={setPage} />
            </>
          )
        }
      </Loaded>
    </Page>
  )
}
