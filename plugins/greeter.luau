--!strict
-- Greets each player who comes into sight, and remembers whom it has met before.

local function greet(player: Sighting)
	local me = arwic.status()
	if player.kind ~= "player" or player.id == me.id then
		return
	end
	local visits: number = (arwic.store.get(player.name) or 0) + 1
	arwic.store.set(player.name, visits)
	arwic.say(if visits == 1 then `Hello, {player.name}!` else `Welcome back, {player.name}!`)
end

arwic.on("spawned", greet)
