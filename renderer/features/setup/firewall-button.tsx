import { Button } from '@mantine/core'
import { modals } from '@mantine/modals'
import { FirewallHelp } from '../../ui/firewall-help.tsx'

export function FirewallButton(target: { computer: string; port: number }) {
  const open = () =>
    modals.open({
      title: 'Liberar o firewall',
      size: 560,
      zIndex: 400,
      children: <FirewallHelp {...target} />,
    })
  return (
    <Button size="compact-xs" variant="default" flex="none" onClick={open}>
      Como liberar o firewall
    </Button>
  )
}
