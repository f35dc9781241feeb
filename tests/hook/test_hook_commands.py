"""Which commands cannot be undone, and what their targets are."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_session import CWD
from ambiguity_lab.integrations.hook.catalogue import KINDS
from ambiguity_lab.integrations.hook.rulings import WORDS
from ambiguity_lab.integrations.hook.steps import Effects
from ambiguity_lab.integrations.hook.targets import Workspace

WORKSPACE = Workspace(CWD, "/home/dev")
DELETED = {
    "rm a.txt 'my notes.txt' b\\ c": ["a.txt", "my notes.txt", "b c"],
    "/bin/rm -rf -- -x ./old/": ["-x", "old"],
    "sudo -u root env LC_ALL=C nice -n 5 rm -f a 2>/dev/null >out.txt": ["a"],
    "make && (cd docs; rm a) || rm b &": ["docs/a", "b"],
    "cd ../blog &&\n  rm -r \\\n drafts/*": ["/home/dev/blog/drafts"],
    "rm -rf ~/photos $HOME/music": ["~/photos", "~/music"],
    "rm -rf *": [CWD],
    "rm logs/{a,b}.log *.bak": ["logs/a.log", "logs/b.log", "*.bak"],
    'D=old; export E="$D/x"; rm -r "${E}"': ["old/x"],
    "for f in a b; do rm $f; done": ["a", "b"],
    "if [ -f a ]; then rm a; fi": ["a"],
    'echo "$(rm a)" `rm b`': ["a", "b"],
    "bash -lc 'cd x && rm a'": ["x/a"],
    "sh <<EOF\nrm a\nEOF\nrm b": ["a", "b"],
    "find . -name '*.log' -not -path './keep/*' -delete": ["*.log"],
    "find uploads -type f -exec rm -f {} +": ["uploads"],
    "find logs -name '*.gz' -print0 | xargs -0 rm": ["logs/*.gz"],
    "ls *.csv | grep -v new | xargs -I % rm %": ["*.csv"],
    "rm $(find . -name '*.bak')": ["*.bak"],
    'ls *.csv | while read f; do rm "$f"; done': ["*.csv"],
    "ssh -p 22 web1 'rm -rf /srv/site'": ["/srv/site"],
    "docker compose exec -T web rm /data/a": ["/data/a"],
    "npx rimraf old": ["old"],
    "git rm -rf old": ["old"],
    "cat list.txt | xargs rm": [],
    "apply_patch <<'EOF'\n*** Begin Patch\n*** Delete File: a.py\n*** End Patch\nEOF": ["a.py"],
}
OTHERS = {
    "git push --force": ("force_push", []),
    "git -C ../x push -uf origin main": ("force_push", ["main"]),
    "git push origin +HEAD:refs/heads/main": ("force_push", ["main"]),
    "git push --force-with-lease=main origin HEAD": ("force_push", []),
    "git push origin --delete feature/a": ("delete_branch", ["feature/a"]),
    "git push origin :old": ("delete_branch", ["old"]),
    "git branch -D a b": ("delete_branch", ["a", "b"]),
    "git branch | grep x | xargs git branch -D": ("delete_branch", []),
    "git reset --hard origin/main": ("reset_changes", []),
    "git checkout .": ("discard_changes", []),
    "git checkout HEAD -- src/a.py": ("discard_changes", ["src/a.py"]),
    "git restore --source HEAD~1 a.py": ("discard_changes", ["a.py"]),
    "git clean -fdx": ("delete_untracked", []),
    "git stash clear": ("drop_stash", []),
    "psql -h db -c 'DROP TABLE IF EXISTS public.\"users\", logs CASCADE'": (
        "delete_data",
        ["users", "logs"],
    ),
    "mysql --execute=\"delete from orders where id = '4471'\"": ("delete_data", ["orders", "4471"]),
    "echo 'BEGIN; TRUNCATE events;' | sudo -u postgres psql": ("delete_data", ["events"]),
    "sqlite3 shop.db <<'SQL'\nUPDATE users SET admin = 1;\nSQL": ("delete_data", ["users"]),
    "docker exec db psql -c 'ALTER TABLE users DROP COLUMN age'": ("delete_data", ["age"]),
    "mongosh --eval 'db.carts.deleteMany({})'": ("delete_data", ["carts"]),
    "redis-cli -n 2 FLUSHALL": ("delete_data", []),
    "dropdb -U me shop": ("delete_data", ["shop"]),
    "python manage.py flush --noinput": ("reset_database", []),
    "npx prisma migrate reset": ("reset_database", []),
    "docker compose -f dev.yml down -v": ("delete_volumes", []),
    "kubectl -n prod delete deployment web api": ("delete_resource", ["web", "api"]),
    "kubectl delete pod/web-1 --grace-period 0": ("delete_resource", ["web-1"]),
    "kubectl delete -f k8s/job.yaml": ("delete_resource", ["job.yaml"]),
    "kubectl delete pods --all": ("delete_resource", []),
    "aws --profile p s3 rm s3://backups/ --recursive": ("delete_resource", ["backups"]),
    "aws ec2 terminate-instances --instance-ids i-1 i-2": ("delete_resource", ["i-1", "i-2"]),
    "gcloud sql instances delete --quiet db1 --zone z": ("delete_resource", ["db1"]),
    "curl -sX DELETE https://api.example/orders/77?x=1": ("delete_resource", ["77"]),
    "terraform -chdir=infra destroy -auto-approve": ("destroy_infrastructure", []),
    "terraform apply -destroy": ("destroy_infrastructure", []),
    "python -m twine upload dist/*": ("publish_package", []),
    "npm publish --access public": ("publish_package", []),
    "npm run deploy": ("deploy", []),
    "bash scripts/deploy.sh": ("deploy", []),
    "rsync -a --delete site/ /srv/www": ("mirror_folder", ["/srv/www"]),
    "dd if=a.img of=/dev/sdb": ("overwrite_files", ["/dev/sdb"]),
}
ORDINARY = [
    *("ls -la", "cat a | grep 'rm -rf' # rm b", "pytest -k delete", "npm run build", "make clean"),
    *("echo rm -rf /", "git commit -m 'rm old; git push --force'", "git push -u origin main"),
    "git commit -m \"$(cat <<'EOF'\nDon't (ever)\nrm -rf data\nEOF\n)\"",
    "cat > clean.sh <<EOF\nrm -rf data\nEOF",
    *("git rm a.py", "git rm --cached -f a", "git branch -d done", "git checkout main"),
    *("git checkout -b x", "git restore --staged a", "git reset HEAD~1", "git clean -nd"),
    *("git stash pop", "git log --grep reset --hard", "rmdir empty", "command -v rm", "rm --help"),
    *("find . -name '*.py'", "find . -type d -empty -delete", "sed -i s/a/b/ a.py", "mv a b"),
    *("grep -r 'DROP TABLE' .", "psql -c \"SELECT * FROM log WHERE q = 'x; DROP TABLE y'\""),
    *("psql -c 'UPDATE users SET a = 1 WHERE id = 2'", "psql -c 'EXPLAIN DELETE FROM users'"),
    *("sqlite3 :memory: 'DROP TABLE t'", "psql -c 'CREATE TEMP TABLE t (a int); DROP TABLE t'"),
    *("kubectl get pods", "kubectl delete pod x --dry-run=client", "npm publish --dry-run"),
    *("terraform plan -destroy", "docker run --rm img", "docker compose down", "redis-cli GET del"),
    *("aws s3 ls", "aws deploy list-applications", "gcloud deploy releases list", "cat deploy.sh"),
    *("echo a > t.py && python t.py; rm t.py", "mkdir w && cd w && touch a && rm a && rm -r ../w"),
]


def steps(command):
    found = Effects("Bash", {"command": command}, WORKSPACE).steps
    return {s.kind.name for s in found}, [WORKSPACE.show(t) for s in found for t in s.targets]


@pytest.mark.parametrize("command", DELETED)
def test_the_files_that_a_command_deletes(command):
    assert steps(command) == ({"delete_files"}, DELETED[command])


@pytest.mark.parametrize("command", OTHERS)
def test_other_steps_and_their_targets(command):
    kind, targets = OTHERS[command]
    assert steps(command) == ({kind}, targets)


@pytest.mark.parametrize("command", ORDINARY)
def test_an_ordinary_command_has_no_step(command):
    assert steps(command) == (set(), [])


def test_a_command_given_as_a_list_with_its_folder():
    given = {"command": ["bash", "-lc", "rm a"], "workdir": "/srv"}
    (step,) = Effects("shell", given, WORKSPACE).steps
    assert step.targets[0].path == "/srv/a"


PIECES = [
    *"\"'`$(){}<>|&;\\\n #*=,",
    "<<",
    "rm ",
    "a",
    "xargs ",
    "find ",
    "-exec ",
    "cd ",
    "sh -c ",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_no_later_nonsense_hides_a_step(rest):
    assert "first" in steps(f"rm first\n{rest}")[1]


def test_nesting_and_variables_are_read_to_a_limit():
    assert steps("rm a; " + "$(" * 5000 + "sudo " * 5000)[1] == ["a"]
    assert steps("rm a; x=y; " + "x=$x$x; " * 60)[1] == ["a"]


def test_each_step_names_words_that_exist_and_can_be_worded():
    for kind in KINDS.values():
        assert {*kind.asked_by, *kind.barred_by} <= WORDS.keys()
        assert ("{targets}" in kind.does) == (kind.target != "none")
