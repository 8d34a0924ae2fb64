import { Anchor, Badge, Button, Group, Text } from '@mantine/core'
import { useEffect, useRef } from 'react'
import { Link, matchPath, Outlet, useLocation } from 'react-router-dom'
import { useAppState } from '../ui/app-state.ts'
import { Brand } from '../ui/brand.tsx'
import classes from './shell.module.css'
import { Slot, useSlot } from '../ui/slot.tsx'
import { StatusBanners } from './status-banners.tsx'
import { UserMenu } from './user-menu.tsx'

function Header() {
  const { session, connection } = useAppState()
  const nav = useSlot('nav')
  const { pathname } = useLocation()
  const isOpen = (path: string) => matchPath({ path, end: false }, pathname)
  return (
    <header className={classes.header}>
      <Link to="/" className={classes.brand} aria-label="BIONABIO: página inicial">
        <Brand />
      </Link>
      {connection.mode === 'example' && <Badge color="orange">Dados fictícios</Badge>}
      <nav className={classes.nav} aria-label="Principal">
        {nav.map((item) => (
          <Link
            key={item.to}
            to={item.to}
            className={classes.link}
            aria-current={[item.to, ...(item.also ?? [])].some(isOpen) ? 'page' : undefined}
          >
            {item.icon && <item.icon size={17} stroke={1.7} />}
            {item.label}
          </Link>
        ))}
      </nav>
      <Group ml="auto" gap="xs" wrap="nowrap">
        <Slot name="headerWidgets" />
        {session.user && <UserMenu user={session.user} />}
        {!session.user && !session.validating && (
          <>
            <Button component={Link} to="/login" variant="default">
              Login
            </Button>
            {connection.mode !== 'field' && (
              <Button component={Link} to="/cadastro">
                Cadastre-se
              </Button>
            )}
          </>
        )}
      </Group>
    </header>
  )
}

const FOOTER_LINKS = { '/': 'Início', '/sobre': 'Sobre', '/configuracoes': 'Configurações' }

function Footer() {
  return (
    <footer className={classes.footer}>
      {Object.entries(FOOTER_LINKS).map(([to, label]) => (
        <Anchor key={to} component={Link} to={to} size="xs" underline="hover">
          {label}
        </Anchor>
      ))}
      <Slot name="footerWidgets" />
      <Text size="xs" c="dimmed" ml="auto">
        BIONABIO {useAppState().version}
      </Text>
    </footer>
  )
}

export function Shell() {
  const main = useRef<HTMLElement>(null)
  const { pathname } = useLocation()
  useEffect(() => void window.scrollTo(0, 0), [pathname])
  return (
    <div className={classes.shell}>
      <div className={classes.top}>
        <Button className={classes.skip} onClick={() => main.current?.focus()}>
          Ir para o conteúdo
        </Button>
        <Header />
        <StatusBanners />
      </div>
      <Slot name="banners" />
      <main ref={main} tabIndex={-1} className={classes.main}>
        <Outlet />
      </main>
      <Footer />
      <Slot name="background" />
    </div>
  )
}
