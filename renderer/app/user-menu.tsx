import { Avatar, Group, Kbd, Menu, Text, UnstyledButton } from '@mantine/core'
import { IconChevronDown, IconLock, IconLogout, IconShieldCog, IconUsers } from '@tabler/icons-react'
import { Suspense, useState } from 'react'
import { useNavigate } from 'react-router-dom'
import { displayName, initialsOf, type SessionUser } from '../../electron/domain/session/user.ts'
import { appState } from '../ui/app-state.ts'
import { call } from '../ui/call.ts'
import { confirm } from '../ui/confirm.tsx'
import type { UserMenuItem } from '../ui/feature.ts'
import { useSlot } from '../ui/slot.tsx'
import classes from './shell.module.css'

export function UserMenu({ user }: { user: SessionUser }) {
  const navigate = useNavigate()
  const items = useSlot('userMenu')
  const administers = useSlot('adminSections').length > 0
  const [chosen, setChosen] = useState<UserMenuItem | null>(null)
  const name = displayName(user)

  async function signOut() {
    const { runningWork } = appState()
    const message = `Sair agora pode interromper: ${runningWork.join(', ')}. Para deixar terminar, bloqueie a sessão.`
    const question = {
      title: 'Há trabalho em andamento',
      message,
      confirmLabel: 'Sair mesmo assim',
      danger: true,
    }
    if (runningWork.length === 0 || (await confirm(question))) await call('session.signOut')
  }

  return (
    <>
      <Menu position="bottom-end" width={260} shadow="md" withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <UnstyledButton className={classes.user} aria-label={`Menu do usuário: ${name}`}>
            <Group gap={8} wrap="nowrap">
              <Avatar className={classes.avatar} size={30} color="forest" aria-hidden>
                {initialsOf(name)}
              </Avatar>
              <div className={classes.userName}>
                <Text size="sm" fw={600} lh={1.2} truncate>
                  {name}
                </Text>
                <Text size="xs" c="dimmed" lh={1.2} truncate>
                  {user.institution}
                </Text>
              </div>
              <IconChevronDown size={14} />
            </Group>
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          {administers && (
            <Menu.Item
              leftSection={<IconShieldCog size={16} />}
              onClick={() => void navigate('/administracao')}
            >
              Administração
            </Menu.Item>
          )}
          {items.map((item) => (
            <Menu.Item
              key={item.label}
              leftSection={item.icon && <item.icon size={16} />}
              onClick={() => (item.to ? void navigate(item.to) : setChosen(item))}
            >
              {item.label}
            </Menu.Item>
          ))}
          <Menu.Divider />
          <Menu.Item
            leftSection={<IconLock size={16} />}
            rightSection={<Kbd size="xs">Ctrl+L</Kbd>}
            onClick={() => void call('session.lock')}
          >
            Bloquear
          </Menu.Item>
          <Menu.Item leftSection={<IconUsers size={16} />} onClick={signOut}>
            Trocar de usuário
          </Menu.Item>
          <Menu.Item leftSection={<IconLogout size={16} />} onClick={signOut}>
            Sair
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Suspense>{chosen?.dialog && <chosen.dialog onClose={() => setChosen(null)} />}</Suspense>
    </>
  )
}
