import { createServer } from 'node:http'
import sirv from 'sirv'

const [site, port] = process.argv.slice(2)
createServer(sirv(site, { dev: true })).listen(Number(port), '127.0.0.1')
