# Stands in for a one-way agent, and notes what each conversation has heard. $1 is the session that it resumes, if any.
thread=${1:-t$$}
echo "thread $thread"
while read -r line || [ -n "$line" ]; do
	printf '%s %s\n' "$thread" "$line" >>heard
done
sleep 0.01
