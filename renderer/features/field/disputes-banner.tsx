import { Button } from '@mantine/core'
import { Link, useMatch } from 'react-router-dom'
import { Banner } from '../../ui/banner.tsx'
import { counted } from '../../ui/format.ts'
import { useCall } from '../../ui/use-call.ts'
import { DISPUTES_PAGE } from './wording.ts'

export default function DisputesBanner() {
  const count = useCall('sync.status', undefined, { refetchInterval: 60_000 }).data?.conflicts
  const onPage = useMatch(DISPUTES_PAGE)
  if (!count || onPage) return null
  return (
    <Banner
      action={
        <Button component={Link} to={DISPUTES_PAGE} size="compact-xs" variant="default">
          Ver divergências
        </Button>
      }
    >
      {counted(count, 'divergência espera', 'divergências esperam')} uma decisão, entre o campo e o
      laboratório.
    </Banner>
  )
}
