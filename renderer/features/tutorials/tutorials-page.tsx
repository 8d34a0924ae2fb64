import { Tabs } from '@mantine/core'
import { IconFileText, IconPresentation } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { Page } from '../../ui/page.tsx'
import { LoadingState } from '../../ui/states.tsx'
import { ChannelTab } from './channel-tab.tsx'
import { MaterialTab } from './material-tab.tsx'

const OPENING_MS = 1000

/** The channel opens after a second of loading, but only once: coming back from a guide is immediate. */
function useChannelOpened(): boolean {
  return useQuery({
    queryKey: ['tutorials.opened'],
    queryFn: () => new Promise<boolean>((resolve) => setTimeout(resolve, OPENING_MS, true)),
    staleTime: Infinity,
    gcTime: Infinity,
  }).isSuccess
}

export default function TutorialsPage() {
  const opened = useChannelOpened()
  return (
    <Page
      width={1240}
      title="Guias e Apoio"
      description="Como usar o BIONABIO, do primeiro acesso ao freezer."
    >
      <Tabs defaultValue="canal">
        <Tabs.List mb="sm">
          <Tabs.Tab value="canal" leftSection={<IconPresentation size={16} />}>
            Canal
          </Tabs.Tab>
          <Tabs.Tab value="material" leftSection={<IconFileText size={16} />}>
            Material de Apoio
          </Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="canal">{opened ? <ChannelTab /> : <LoadingState />}</Tabs.Panel>
        <Tabs.Panel value="material">
          <MaterialTab />
        </Tabs.Panel>
      </Tabs>
    </Page>
  )
}
