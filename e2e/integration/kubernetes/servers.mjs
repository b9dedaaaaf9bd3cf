// A real kube-apiserver and its etcd, from conda-forge, reachable on loopback only.
import { spawn, spawnSync } from 'node:child_process'
import { generateKeyPairSync, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import https from 'node:https'
import { createServer } from 'node:net'
import { homedir, tmpdir } from 'node:os'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'

const HOST = '127.0.0.1'

function install(version) {
  const cache = process.env.XDG_CACHE_HOME ?? path.join(homedir(), '.cache')
  const prefix = path.join(cache, 'rulepad-integration', `kubernetes-${version}`)
  const bin = path.join(prefix, 'bin')
  if (['etcd', 'kube-apiserver'].every((name) => existsSync(path.join(bin, name)))) return bin
  const packages = [`kubernetes-server=${version}`, 'etcd']
  const args = ['create', '-qy', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...packages]
  const { error, status } = spawnSync('micromamba', args, { stdio: 'inherit' })
  if (error)
    throw new Error('micromamba is needed to install kube-apiserver and etcd: https://mamba.readthedocs.io')
  if (status !== 0)
    throw new Error(`micromamba could not install ${packages.join(' and ')} from conda-forge.`)
  return bin
}

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, HOST))
  await Promise.all(servers.map((server) => once(server, 'listening')))
  const ports = servers.map((server) => server.address().port)
  await Promise.all(servers.map((server) => once(server.close(), 'close')))
  return ports
}

/** Asks until the answer is true. `what` names the failure. */
export async function until(what, isReady, seconds = 120) {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await setTimeout(200)) {
    if (await isReady()) return
  }
  throw new Error(`${what} after ${seconds} s.`)
}

export async function startKubernetes(version) {
  const bin = install(version)
  const dir = mkdtempSync(path.join(tmpdir(), 'rulepad-kubernetes-'))
  const [clientPort, peerPort, port] = await freePorts(3)
  const [etcdUrl, peerUrl] = [clientPort, peerPort].map((each) => `http://${HOST}:${each}`)
  const token = randomUUID()
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 })
  writeFileSync(path.join(dir, 'key.pem'), privateKey.export({ type: 'pkcs1', format: 'pem' }))
  writeFileSync(path.join(dir, 'tokens.csv'), `${token},tester,tester,system:masters\n`)

  const log = path.join(dir, 'log')
  const start = (name, flags) =>
    spawn(
      path.join(bin, name),
      Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`),
      {
        cwd: dir,
        stdio: ['ignore', 'ignore', openSync(log, 'a')],
      },
    )
  const children = [
    start('etcd', {
      'listen-client-urls': etcdUrl,
      'advertise-client-urls': etcdUrl,
      'listen-peer-urls': peerUrl,
      'initial-advertise-peer-urls': peerUrl,
      'initial-cluster': `default=${peerUrl}`,
    }),
    start('kube-apiserver', {
      'etcd-servers': etcdUrl,
      'bind-address': HOST,
      'advertise-address': HOST,
      'secure-port': port,
      // The reconciler of the `kubernetes` Service refuses a loopback address.
      'endpoint-reconciler-type': 'none',
      'cert-dir': 'certs',
      'token-auth-file': 'tokens.csv',
      'service-account-issuer': `https://${HOST}`,
      'service-account-key-file': 'key.pem',
      'service-account-signing-key-file': 'key.pem',
      'service-cluster-ip-range': '10.0.0.0/24',
      // So that an object may name any namespace, and an old object is read as soon as it is in etcd.
      'disable-admission-plugins': 'NamespaceLifecycle',
      'watch-cache': false,
    }),
  ]
  const stop = () => {
    for (const child of children) child.kill('SIGKILL')
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 })
  }
  process.once('exit', stop)
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1))

  let agent
  async function request(method, url, body) {
    agent ??= new https.Agent({ keepAlive: true, ca: readFileSync(path.join(dir, 'certs/apiserver.crt')) })
    const type = body?.trimStart().startsWith('{"') ? 'json' : 'yaml'
    const headers = { authorization: `Bearer ${token}`, 'content-type': `application/${type}` }
    const [response] = await once(
      https.request({ host: HOST, port, path: url, method, headers, agent }).end(body),
      'response',
    )
    return {
      code: response.statusCode,
      warnings: response.headersDistinct.warning ?? [],
      text: await text(response),
    }
  }

  async function etcd(action, fields) {
    const encoded = Object.entries(fields).map(([name, value]) => [
      name,
      Buffer.from(value).toString('base64'),
    ])
    const response = await fetch(`${etcdUrl}/v3/kv/${action}`, {
      method: 'POST',
      body: JSON.stringify(Object.fromEntries(encoded)),
    })
    if (!response.ok) throw new Error(`etcd refused a ${action}: ${await response.text()}`)
    return (await response.json()).header.revision
  }

  await until('kube-apiserver is not ready', async () => {
    if (children.some(({ exitCode }) => exitCode !== null))
      throw new Error(`A server stopped:\n${readFileSync(log, 'utf8').slice(-2000)}`)
    const { code } = await request('GET', '/readyz').catch(() => {
      agent = undefined
      return {}
    })
    return code === 200
  })
  return { request, etcd, stop }
}
